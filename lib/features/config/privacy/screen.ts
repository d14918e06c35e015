import { REAL_KEYS } from '../clients/keys';
import type { ConsumerFix } from '../consumer-fix';
import { ConfigError } from '../error';
import type { Fix } from '../fix';
import type { CheckOptions, ConfigCheck, ConsumerCheck, ProducerCheck, Remark, Setting } from '../types';
import { showSetting } from './allowed';
import { hiddenText } from './hidden-text';
import { joinMasks, MASK, Stencil } from './stencil';
import { isCommon } from './words';

const WORD = /[\p{L}\p{N}]+/gu;
const REFERENCE =
  /(?:\$\{|\benv\.|(?:[gG]etenv|Variable|getProperty|environ\.get)\(["']|environ\[["'])([\w.-]+)/g;
const QUOTES_A_VALUE = /^(badValue|trailingComment)$/;

/** Their detail is a name of acklab's own, such as that of a framework. */
const QUOTES_NOTHING = /^(notModelled|formatNotRead|skips-failed-records)$/;

const wordsIn = (text: string): string[] => text.toLowerCase().match(WORD) ?? [];

/**
 * Everything that a check returns passes through here on its way to a user. A result may say nothing of the files
 * that their hidden view does not show, apart from the names of variables and the words of any configuration.
 */
export class Screen {
  private readonly shown: Set<string>;
  private readonly references: Set<string>;

  constructor(
    text: string,
    { fileName, beside = [], profile = '' }: CheckOptions,
    private readonly discreet = false,
  ) {
    const files = [{ name: fileName ?? '', text }, ...beside];
    const views = files.map((file) => `${file.name} ${hiddenText(file.text, file.name, discreet)}`);
    this.shown = new Set(wordsIn([profile, ...views].join(' ')));
    this.references = new Set(
      files.flatMap((file) => Array.from(file.text.matchAll(REFERENCE), ([, name = '']) => name)),
    );
  }

  check(check: ConfigCheck): ConfigCheck {
    return {
      ...check,
      profiles: check.profiles.map(this.phrase),
      activeProfiles: check.activeProfiles.map(this.phrase),
      cloudPlatforms: check.cloudPlatforms.map(this.phrase),
      producers: check.producers.map((producer) => this.producer(producer)),
      consumers: check.consumers.map((consumer) => this.client(consumer)),
    };
  }

  /** Its files stay as they are, to be written. diff.ts hides them for reading. */
  fix(fix: Fix): Fix {
    return { ...fix, producer: this.producer(fix.producer), sideEffects: this.remarks(fix.sideEffects) };
  }

  consumerFix(fix: ConsumerFix): ConsumerFix {
    return { ...fix, consumer: this.client(fix.consumer), sideEffects: this.remarks(fix.sideEffects) };
  }

  error({ code, line, detail, known, file }: ConfigError): ConfigError {
    const shown = code === 'syntax' ? detail : this.phrase(detail);
    return new ConfigError(code, line, shown, known.map(this.phrase), file);
  }

  private producer(producer: ProducerCheck): ProducerCheck {
    const { consumer, topic } = producer;
    return {
      ...this.client(producer),
      consumer: { ...consumer, settings: this.settings(consumer.settings) },
      topic: { ...topic, settings: this.settings(topic.settings) },
    };
  }

  private client<Client extends ProducerCheck | ConsumerCheck>(client: Client): Client {
    const name = client.name && this.phrase(client.name);
    return {
      ...client,
      name: name?.includes(MASK) ? null : name,
      settings: this.settings(client.settings),
      refusals: this.remarks<string>(client.refusals),
      missing: this.remarks(client.missing),
      ignored: this.remarks(client.ignored),
      undecided: this.remarks<string>(client.undecided),
      notes: this.remarks<string>(client.notes),
    };
  }

  private settings(settings: Setting[]): Setting[] {
    return settings.map(({ value, key, variable, ...setting }) => ({
      ...setting,
      value: value && this.setting(setting.name, value),
      key: key && this.phrase(key),
      variable: variable && this.phrase(variable),
    }));
  }

  private remarks<Code extends string>(remarks: Remark<Code>[]): Remark<Code>[] {
    return remarks.map(({ key, detail, ...remark }) => ({
      ...remark,
      key: this.phrase(key),
      detail: detail && this.detail(remark.code, detail),
    }));
  }

  private detail(code: string, detail: string): string {
    if (QUOTES_NOTHING.test(code)) return detail;
    if (QUOTES_A_VALUE.test(code)) return this.value(detail);
    // It may be a list such as `acks=all, retries=3`.
    const parts = detail.split(', ').map((part) => {
      const [, name, value = ''] = /^([a-z.-]+)=(.*)$/s.exec(part) ?? [];
      return name ? `${this.phrase(name)}=${this.setting(name, value)}` : this.phrase(part);
    });
    return parts.join(', ');
  }

  private setting(name: string, value: string): string {
    return name === 'transactional.id' ? this.id(value) : this.value(value);
  }

  /** Placeholders have been filled, so what still looks like one came from another key. */
  private value(value: string): string {
    if (/[$@%<{]/.test(value.replace(/\s#.*/s, ''))) return MASK;
    const stencil = new Stencil(value, this.discreet);
    showSetting(stencil, 'delivery');
    return stencil.toString();
  }

  private id(id: string): string {
    if (id === 'generated') return id;
    const isWritten = /^[\w…-]+$/.test(id) && wordsIn(id).every((word) => this.shown.has(word));
    return isWritten && !this.discreet ? id : MASK;
  }

  readonly phrase = (text: string): string => {
    if (this.references.has(text)) return text;
    const isKnown = (word: string): boolean => this.shown.has(word.toLowerCase()) || isCommon(word);
    return text.replace(/\S+/g, (token) => {
      if (/^-?\d+(\.\d+){0,2},?$/.test(token) || REAL_KEYS.includes(token)) return token;
      const hidden = token.replace(WORD, (word) => (isKnown(word) || /^\d\d?$/.test(word) ? word : MASK));
      if (hidden === token) return token;
      // Of a key, the known parts help to find it. Of anything else they might give it away.
      return /^[\w.%[\]-]+$/.test(token) ? joinMasks(hidden) : MASK;
    });
  };
}
