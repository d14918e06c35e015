import manifest from '@/package.json';

export const ACKLAB_VERSION: string = manifest.version;
export const KAFKAJS_VERSION: string = manifest.dependencies.kafkajs;
