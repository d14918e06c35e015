import { type ReactNode, useId } from 'react';
import { useTranslations } from 'use-intl';
import { Select } from '@/components/ui/fields';
import { CLIENT_RULES } from '@/lib/config/clients';
import { CLIENTS, type Client, type ConfigCheck, type ProducerCheck } from '@/lib/config/types';
import { assume, chooseProducer, useSession } from './session';

/** One release for each set of rules that the Java client has had. */
const JAVA_RELEASES = [CLIENT_RULES.java.version, '3.9.1', '3.6.2', '3.1.0', '3.0.0', '2.8.2', '2.0.1'];

interface ChoiceProps {
  label: string;
  value: string;
  options: (string | [value: string, label: string])[];
  onChange(value: string): void;
}

function Choice({ label, value, options, onChange }: ChoiceProps): ReactNode {
  const id = useId();
  const pairs = options.map((option) => (typeof option === 'string' ? [option, option] : option));
  const all = pairs.some(([known]) => known === value) ? pairs : [[value, value], ...pairs];
  return (
    <div className="flex min-w-0 flex-col gap-0.5">
      <label htmlFor={id} className="truncate text-fact text-muted">
        {label}
      </label>
      <Select
        id={id}
        value={value}
        disabled={all.length < 2}
        onChange={(event) => onChange(event.target.value)}
      >
        {all.map(([each, text]) => (
          <option key={each} value={each}>
            {text}
          </option>
        ))}
      </Select>
    </div>
  );
}

function ClientAndTopic({ producer }: { producer: ProducerCheck }): ReactNode {
  const t = useTranslations('check');
  const [minimum] = producer.topic.settings;
  return (
    <>
      <Choice
        label={t('field.client')}
        value={producer.client}
        options={CLIENTS.map((client) => [client, t(`client.${client}`)])}
        onChange={(client) => assume({ client: client as Client })}
      />
      <Choice
        label={t('field.version')}
        value={producer.clientVersion}
        options={producer.client === 'java' ? JAVA_RELEASES : []}
        onChange={(clientVersion) => assume({ clientVersion })}
      />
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

/** What the file leaves open. */
export function Assumptions({
  check,
  producer,
}: {
  check: ConfigCheck;
  producer?: ProducerCheck;
}): ReactNode {
  const t = useTranslations('check');
  const { options } = useSession();
  const stated = options.profile ? '' : check.activeProfiles.join(', ');
  return (
    <div className="grid shrink-0 grid-cols-2 gap-x-2.5 gap-y-1.5">
      {producer && check.producers.length > 1 && (
        <Choice
          label={t('field.producer')}
          value={String(check.producers.indexOf(producer))}
          options={check.producers.map(({ name, guarantee }, index) => [
            String(index),
            `${name ?? index + 1}: ${t(`guarantee.${guarantee}`)}`,
          ])}
          onChange={(index) => chooseProducer(Number(index))}
        />
      )}
      {check.profiles.length > 0 && (
        <Choice
          label={t('field.profile')}
          value={options.profile ?? ''}
          options={[
            ['', stated ? `${t('field.noProfile')} (${stated})` : t('field.noProfile')],
            ...check.profiles,
          ]}
          onChange={(profile) => assume({ profile: profile || undefined })}
        />
      )}
      <div className="col-span-2 grid grid-cols-subgrid gap-y-1.5">
        {producer && <ClientAndTopic producer={producer} />}
      </div>
    </div>
  );
}
