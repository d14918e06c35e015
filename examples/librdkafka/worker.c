/* Books each transfer that librdkafka reads. Build: cc worker.c -lrdkafka. Usage: ./a.out [safest] */
#include <librdkafka/rdkafka.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char error[512];

static void fail(void) {
  fprintf(stderr, "%s\n", error);
  exit(1);
}

static void set(rd_kafka_conf_t *settings, const char *name, const char *value) {
  if (rd_kafka_conf_set(settings, name, value, error, sizeof error) != RD_KAFKA_CONF_OK) fail();
}

int main(int count, char **words) {
  const char *topic = getenv("TOPIC") ? getenv("TOPIC") : "transfers";
  int booking_ms = getenv("BOOKING_MS") ? atoi(getenv("BOOKING_MS")) : 0;
  int safest = count > 1 && strcmp(words[1], "safest") == 0;
  char group[300];
  snprintf(group, sizeof group, "%s-ledger", topic);

  rd_kafka_conf_t *settings = rd_kafka_conf_new();
  set(settings, "bootstrap.servers", getenv("KAFKA_BOOTSTRAP_SERVERS"));
  set(settings, "group.id", group);
  if (safest) {
    set(settings, "enable.auto.commit", "false");
    set(settings, "auto.offset.reset", "earliest");
  }
  rd_kafka_t *consumer = rd_kafka_new(RD_KAFKA_CONSUMER, settings, error, sizeof error);
  if (!consumer) fail();
  rd_kafka_poll_set_consumer(consumer);
  rd_kafka_topic_partition_list_t *topics = rd_kafka_topic_partition_list_new(1);
  rd_kafka_topic_partition_list_add(topics, topic, RD_KAFKA_PARTITION_UA);
  rd_kafka_subscribe(consumer, topics);

  for (;;) {
    rd_kafka_message_t *message = rd_kafka_consumer_poll(consumer, 1000);
    if (!message) continue;
    if (message->err) {
      fprintf(stderr, "%s\n", rd_kafka_message_errstr(message));
    } else {
      usleep(booking_ms * 1000);
      printf("booked %.*s\n", (int)message->len, (char *)message->payload);
      fflush(stdout);
      if (safest) rd_kafka_commit_message(consumer, message, 0 /* wait for the answer */);
    }
    rd_kafka_message_destroy(message);
  }
}
