import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { wordedConsumerProofs, wordedProducerProofs } from '@/components/panels/config/proof-words';
import { PART_ICONS } from '@/components/panels/config/way';
import { assumptionTexts } from '@/lib/features/config/assumptions';
import type { CheckedClient } from '@/lib/features/config/behaviour';
import type { ConsumerProof } from '@/lib/features/config/consumer-proofs';
import {
  answerText,
  clientText,
  consumerText,
  durabilityTexts,
  headlineText,
  outageText,
  versionText,
} from '@/lib/features/config/describe';
import { notesOf, recordTimeText } from '@/lib/features/config/describe-consumer';
import type { Judged } from '@/lib/features/config/judged';
import type { Proof } from '@/lib/features/config/proofs';
import type { CheckOptions } from '@/lib/features/config/types';
import type { Repeated } from '@/lib/features/keep/repeat';
import { headlineOf, type Stop, wayOf } from '@/lib/features/present/way';
import { type Locale, translatorFor } from '@/lib/i18n';
import { CHECK_CSS, Diff, type Evidence, ProofBox, RemarkList, Remarks, SettingsTable } from './check-parts';
import { renderDocument } from './document';
import { each, Section, Table } from './parts';
import { NotTried, Provenance } from './setup-sections';
import { Stories } from './story-sections';
import { WAY_CSS, WayOnPaper } from './way-on-paper';

interface Checked extends Evidence {
  judged: Judged;
  options: CheckOptions;
}

type PartProps = Checked & { stop: Stop };

/** Where on the way each of a producer's proofs belongs. */
const PROOF_PARTS: Record<Proof['kind'], Stop['part']> = {
  producer: 'producer',
  outage: 'producer',
  replicas: 'topic',
  aborted: 'consumer',
  consumer: 'effect',
};

/** The producer's proofs at a stop. A consumer with proofs of its own needs none with a stand-in. */
function proofsAt({ proofs, consumerProofs }: Judged, part?: Stop['part']): Proof[] {
  return proofs.filter(
    ({ kind }) =>
      (part === undefined || PROOF_PARTS[kind] === part) &&
      (consumerProofs.length === 0 || (kind !== 'consumer' && kind !== 'aborted')),
  );
}

function Chapter({ stop: { part, word }, children }: { stop: Stop; children: ReactNode }): ReactNode {
  const t = useTranslations('present.way.part');
  const Icon = PART_ICONS[part];
  return (
    <section className="chapter" data-chapter={part}>
      <h2>
        <Icon aria-hidden size={16} />
        {t(part)}: {word}
      </h2>
      {children}
    </section>
  );
}

function ProducerProofs({ stop, judged, ...evidence }: PartProps): ReactNode {
  const t = useTranslations();
  const worded = wordedProducerProofs(t, { ...judged, proofs: proofsAt(judged, stop.part) });
  return each(worded, (proof) => <ProofBox {...evidence} {...proof} />);
}

function Heading({ client, sentence }: { client: CheckedClient; sentence: string }): ReactNode {
  const t = useTranslations();
  return (
    <p>
      <b>{sentence}.</b>{' '}
      <span className="muted">{[client.name, clientText(t, client)].filter(Boolean).join(' · ')}</span>
    </p>
  );
}

/** What stands between a client and its verdict, and the keys that do nothing. */
function OpenPoints({ client }: { client: CheckedClient }): ReactNode {
  const t = useTranslations();
  const { refusals, undecided, missing, ignored } = client;
  return (
    <>
      <Remarks title={t('check.refusals')} remarks={refusals} />
      <Remarks title={t('check.undecided')} remarks={undecided} />
      {each('byVersion' in client ? client.byVersion : [], (answer) => (
        <p>
          <b>{versionText(t, answer)}</b>
        </p>
      ))}
      {undecided.length > 0 && (
        <p className="muted">
          {t('byVersion' in client ? 'check.seeTheWire' : 'check.reading.tryIt').replaceAll('`', '')}
        </p>
      )}
      <Remarks title={t('check.missing')} remarks={missing} />
      <Remarks title={t('check.ignored')} remarks={ignored} />
    </>
  );
}

function ProducerPart(props: PartProps): ReactNode {
  const t = useTranslations();
  const { judged, stop, discreet } = props;
  const { producer, repair } = judged;
  if (!producer) return <p className="muted">{stop.text}</p>;
  const { answers, outage } = producer;
  return (
    <>
      <Heading client={producer} sentence={headlineText(t, producer)} />
      {answers && (
        <Table
          rows={[
            [t('check.part.log'), answerText(t, answers, 'log')],
            [t('check.outage.question'), outageText(t, outage)],
          ]}
        />
      )}
      <OpenPoints client={producer} />
      {repair && <Diff title={t('check.fix.title')} fix={repair} discreet={discreet} />}
      <Remarks
        title={t('check.notes')}
        remarks={producer.notes.filter(({ code }) => code !== 'skips-failed-records')}
      />
      <ProducerProofs {...props} />
      <SettingsTable settings={producer.settings} />
    </>
  );
}

function TopicPart(props: PartProps): ReactNode {
  const t = useTranslations();
  const { producer } = props.judged;
  if (!producer?.answers) return <p className="muted">{props.stop.text}</p>;
  return (
    <>
      {each(durabilityTexts(t, producer.answers), (text) => (
        <p>{text}</p>
      ))}
      <ProducerProofs {...props} />
      <SettingsTable settings={producer.topic.settings} />
    </>
  );
}

function ConsumerPart(props: PartProps): ReactNode {
  const t = useTranslations();
  const { judged, stop, ...evidence } = props;
  const { consumer, consumerRepair, producer } = judged;
  if (!consumer) {
    return (
      <>
        <p className="muted">{stop.text}</p>
        <ProducerProofs {...props} />
        <SettingsTable title={t('check.consumerAssumed')} settings={producer?.consumer.settings ?? []} />
      </>
    );
  }
  const { reasons, others } = notesOf(consumer);
  const facts = [
    ...(reasons.length > 0
      ? [[t('check.reading.commits'), <RemarkList key="why" remarks={reasons} bare />]]
      : []),
    ...(consumer.recordTime ? [[t('check.reading.time'), recordTimeText(t, consumer.recordTime)]] : []),
  ];
  return (
    <>
      <Heading client={consumer} sentence={consumerText(t, consumer)} />
      {facts.length > 0 && <Table rows={facts} />}
      <OpenPoints client={consumer} />
      {consumerRepair && (
        <Diff title={t('check.fix.title')} fix={consumerRepair} discreet={evidence.discreet} />
      )}
      <Remarks title={t('check.notes')} remarks={others} />
      {each(wordedConsumerProofs(t, judged), (proof) => (
        <ProofBox {...evidence} {...proof} />
      ))}
      <ProducerProofs {...props} />
      <SettingsTable settings={consumer.settings} />
    </>
  );
}

function EffectPart(props: PartProps): ReactNode {
  const t = useTranslations();
  const { stop, judged } = props;
  const answers = judged.producer?.answers;
  const parts = judged.consumer ? (['output'] as const) : (['output', 'effect'] as const);
  return (
    <>
      <p>{stop.text}</p>
      {answers && !judged.consumer && <p className="muted">{t('check.report.withDefaults')}</p>}
      {answers && (
        <Table rows={parts.map((part) => [t(`check.part.${part}`), answerText(t, answers, part)])} />
      )}
      <ProducerProofs {...props} />
    </>
  );
}

/** So that a report on one client does not pass for one on the whole file. */
function OtherClients({ check, producer, consumer }: Judged): ReactNode {
  const t = useTranslations();
  const others = [...(check?.producers ?? []), ...(check?.consumers ?? [])].filter(
    (client) => client !== producer && client !== consumer,
  );
  if (others.length === 0) return null;
  return (
    <Section title={t('check.report.others')} whole>
      <Table
        rows={others.map((client) => [
          [t(`present.way.part.${'byVersion' in client ? 'producer' : 'consumer'}`), client.name]
            .filter(Boolean)
            .join(' '),
          <b key="guarantee">{t(`check.guarantee.${client.guarantee}`)}</b>,
          clientText(t, client),
        ])}
      />
    </Section>
  );
}

export function reportedProofs(judged: Judged): (Proof | ConsumerProof)[] {
  return [...proofsAt(judged), ...judged.consumerProofs];
}

/** Of the file, it holds only the recognised settings and the lines that a fix changes. `repeated` follows the views. */
export function checkReport(checked: Checked, locale: Locale, repeated: Repeated[]): string {
  const t = translatorFor(locale);
  const { judged, options } = checked;
  const { check } = judged;
  const stops = wayOf(t, judged);
  const [sending, topic, reading, effect] = stops as [Stop, Stop, Stop, Stop];
  const views = [...checked.views.values()].flat();
  const results = views.map((view) => view.judge.result());
  const standIns = [...wordedProducerProofs(t, judged), ...wordedConsumerProofs(t, judged)]
    .filter(({ proof }) => checked.views.get(proof)?.length)
    .map(({ standIn }) => standIn);
  const [broken] = views;
  return renderDocument(
    <>
      <h1>{headlineOf(t, judged).title}</h1>
      <p className="muted">
        {each(check ? assumptionTexts(t, check, options) : [], (text) => `${text}. `)}
        {t('check.onlyThisFile')}
      </p>
      <WayOnPaper stops={stops} />
      <OtherClients {...judged} />
      <Chapter stop={sending}>
        <ProducerPart {...checked} stop={sending} />
      </Chapter>
      <Chapter stop={topic}>
        <TopicPart {...checked} stop={topic} />
      </Chapter>
      <Chapter stop={reading}>
        <ConsumerPart {...checked} stop={reading} />
      </Chapter>
      <Chapter stop={effect}>
        <EffectPart {...checked} stop={effect} />
      </Chapter>
      {broken && <Stories view={broken} most={1} />}
      {broken && <NotTried results={results} />}
      {each([...new Set(standIns)], (text) => (
        <p className="note">{text}</p>
      ))}
      {broken && <Provenance results={results} repeated={repeated} />}
    </>,
    { locale, title: t('check.report.title'), css: WAY_CSS + CHECK_CSS },
  );
}
