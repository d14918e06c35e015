import { clsx } from 'clsx';
import { type ReactNode, useId } from 'react';
import { useTranslations } from 'use-intl';
import { assume, chooseClient, useCheckedConfig } from '@/components/state/checked-config';
import { Select } from '@/components/ui/fields';
import { leavesOutImports, withImportsLeftOut } from '@/lib/features/config/assumptions';
import type { CheckedClient } from '@/lib/features/config/behaviour';
import { CLIENT_RULES } from '@/lib/features/config/clients';
import { versionText } from '@/lib/features/config/describe';
import { chosenOf, type Judged } from '@/lib/features/config/judged';
import { MASK } from '@/lib/features/config/privacy/stencil';
import { RELEASES } from '@/lib/features/config/spring/releases';
import {
  CLIENTS,
  type Client,
  type ConfigCheck,
  isModelled,
  type ProducerCheck,
  type UnknownCode,
} from '@/lib/features/config/types';

interface ChoiceProps {
  label: string;
  value: string;
  options: (string | [value: string, label: string])[];
  onChange(value: string): void;
  isWide?: boolean;
}

function Choice({ label, value, options, onChange, isWide }: ChoiceProps): ReactNode {
  const t = useTranslations('check.field');
  const id = useId();
  const isOffered = options.some((option) => (typeof option === 'string' ? option : option[0]) === value);
  const all: typeof options = isOffered ? options : [[value, value || t('notGiven')], ...options];
  return (
    <div className={clsx('flex min-w-0 flex-col gap-0.5', isWide && 'col-span-2')}>
      <label htmlFor={id} className="truncate text-fact text-muted">
        {label}
      </label>
      <Select id={id} value={value} disabled={all.length < 2} options={all} onChange={onChange} />
    </div>
  );
}

function ClientAndVersion({ checked }: { checked: CheckedClient }): ReactNode {
  const t = useTranslations('check');
  const isOpen = (code: UnknownCode): boolean => checked.undecided.some((reason) => reason.code === code);
  return (
    <>
      <Choice
        label={t('field.client')}
        value={isOpen('whichClient') ? '' : checked.client}
        options={CLIENTS.filter((client) => checked.dialect !== 'calls' || client === checked.client).map(
          (client) => [client, t(`client.${client}`)],
        )}
        onChange={(client) => assume({ client: client as Client })}
      />
      <Choice
        label={t('field.version')}
        value={isOpen('logWithoutVersion') ? '' : checked.clientVersion}
        options={(isModelled(checked.client) && CLIENT_RULES[checked.client].releases) || []}
        onChange={(clientVersion) => assume({ clientVersion })}
      />
    </>
  );
}

function Topic({ producer }: { producer: ProducerCheck }): ReactNode {
  const t = useTranslations('check');
  const [minimum] = producer.topic.settings;
  return (
    <>
      <Choice
        label="min.insync.replicas"
        value={minimum?.value ?? ''}
        options={[...(minimum?.line ? [] : [['', t('oneOrTwo')] as [string, string]]), '1', '2', '3']}
        onChange={(value) => assume({ minInsyncReplicas: Number(value) || undefined })}
      />
      <Choice
        label="replication.factor"
        value={String(producer.topic.replicationFactor)}
        options={['1', '2', '3']}
        onChange={(value) => assume({ replicationFactor: Number(value) })}
      />
    </>
  );
}

/** Several can be active at once. They count in the order in which they were chosen. */
function Profiles({ check: { profiles, activeProfiles } }: { check: ConfigCheck }): ReactNode {
  const t = useTranslations('check.field');
  const offered = profiles.filter((name) => !name.includes(MASK));
  const chosen = (useCheckedConfig().options.profile?.split(',') ?? []).filter((name) =>
    offered.includes(name),
  );
  const toggle = (name: string): void => {
    const next = chosen.includes(name) ? chosen.filter((each) => each !== name) : [...chosen, name];
    assume({ profile: next.join(',') || undefined });
  };
  return (
    <fieldset className="col-span-2 min-w-0">
      <legend className="mb-0.5 w-full truncate text-fact text-muted">
        {t('profiles', { active: activeProfiles.join(', ') || t('noProfile') })}
      </legend>
      <div className="flex flex-wrap gap-1">
        {offered.map((name) => (
          <button
            key={name}
            type="button"
            aria-pressed={chosen.includes(name)}
            onClick={() => toggle(name)}
            className="h-6 max-w-full truncate rounded-cell border px-2 font-mono text-label hover:border-strong aria-pressed:border-ink aria-pressed:bg-ink aria-pressed:text-card"
          >
            {name}
          </button>
        ))}
      </div>
    </fieldset>
  );
}

/** What the file leaves open. */
export function Assumptions({ judged }: { judged: Judged }): ReactNode {
  const t = useTranslations();
  const { options } = useCheckedConfig();
  const { check, role = 'producer', producer, releases } = judged;
  if (!check) return null;
  const chosen = chosenOf(judged);
  const peers: CheckedClient[] = check[`${role}s`];
  const isOpen = (code: UnknownCode): boolean =>
    chosen?.undecided.some((reason) => reason.code === code) ?? false;
  return (
    <div className="grid shrink-0 grid-cols-2 gap-x-2.5 gap-y-1.5 empty:hidden">
      {chosen && peers.length > 1 && (
        <Choice
          isWide
          label={t(`check.field.${role}`)}
          value={String(peers.indexOf(chosen))}
          options={peers.map(({ name, guarantee }, index) => [
            String(index),
            `${name ?? index + 1}: ${t(`check.guarantee.${guarantee}`)}`,
          ])}
          onChange={(index) => chooseClient({ role, index: Number(index) })}
        />
      )}
      {check.profiles.length > 0 && <Profiles check={check} />}
      {check.cloudPlatforms.length > 0 && (
        <Choice
          isWide
          label={t('check.field.cloudPlatform')}
          value={options.cloudPlatform ?? ''}
          options={[['', t('check.field.noPlatform')], ...check.cloudPlatforms]}
          onChange={(name) => assume({ cloudPlatform: name || undefined })}
        />
      )}
      {(releases.length > 0 || options.frameworkVersion || isOpen('frameworkVersion')) && (
        <Choice
          isWide
          label={t('check.field.frameworkVersion')}
          value={options.frameworkVersion ?? ''}
          options={[
            ['', t('check.field.notGiven')],
            ...(releases.length > 0
              ? []
              : RELEASES.map((from): [string, string] => [from, t('check.field.from', { from })])),
            ...releases.map((release): [string, string] => [release.from, versionText(t, release)]),
          ]}
          onChange={(release) => assume({ frameworkVersion: release || undefined })}
        />
      )}
      {(leavesOutImports(options) || isOpen('unseenConfig')) && (
        <Choice
          isWide
          label={t('check.field.imports')}
          value={leavesOutImports(options) ? 'leftOut' : ''}
          options={[
            ['', t('check.field.importsUnseen')],
            ['leftOut', t('check.field.importsLeftOut')],
          ]}
          onChange={(value) => assume(withImportsLeftOut(options, value !== ''))}
        />
      )}
      {chosen && chosen.settings.length > 0 && <ClientAndVersion checked={chosen} />}
      {role === 'producer' && producer && producer.settings.length > 0 && <Topic producer={producer} />}
    </div>
  );
}
