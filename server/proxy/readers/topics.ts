import { ERROR_CODES } from '@/lib/core/kafka/errors';
import { AlterConfigs } from '@/server/wire/generated/alter-configs';
import { CreateTopics } from '@/server/wire/generated/create-topics';
import { DeleteTopics } from '@/server/wire/generated/delete-topics';
import { IncrementalAlterConfigs } from '@/server/wire/generated/incremental-alter-configs';
import { decodeResponse } from '@/server/wire/messages';
import type { Observer, Reader } from './reader';

/** Follow what becomes of a client's requests about topics. */
export function topicReaders(topics: NonNullable<Observer['topics']>): Reader[] {
  const create: Reader = {
    api: CreateTopics,
    answer: (frame, { header: { version } }) => {
      for (const { name, errorCode, errorMessage } of decodeResponse(CreateTopics, version, frame).topics) {
        if (errorCode === ERROR_CODES.NONE) topics.created(name);
        else if (errorCode !== ERROR_CODES.TOPIC_ALREADY_EXISTS)
          topics.refused(name, errorCode, errorMessage);
      }
    },
  };
  const remove: Reader = {
    api: DeleteTopics,
    answer: (frame, { header: { version } }) => {
      for (const { name, errorCode } of decodeResponse(DeleteTopics, version, frame).topics)
        if (name && errorCode === ERROR_CODES.NONE) topics.deleted(name);
    },
  };
  const alter = (api: typeof AlterConfigs | typeof IncrementalAlterConfigs): Reader => ({
    api,
    answer: (frame, { header: { version } }) => {
      for (const { name, errorCode, errorMessage } of decodeResponse(api, version, frame).resources)
        if (errorCode !== ERROR_CODES.NONE) topics.refused(name, errorCode, errorMessage);
    },
  });
  return [create, remove, alter(AlterConfigs), alter(IncrementalAlterConfigs)];
}
