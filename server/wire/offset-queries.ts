/** What a ListOffsets can ask for in place of a timestamp. */
export const [LATEST, EARLIEST] = [-1, -2];

/** Who it can say that it is. Any replica answers Kafka's id for tools, and with its log end instead of the high watermark. */
export const [CONSUMER, DEBUGGER] = [-1, -2];
