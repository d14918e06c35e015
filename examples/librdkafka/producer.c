/* Sends five transfers with librdkafka. Build: cc producer.c -lrdkafka
   Usage: ./a.out [safest] [overlap] [setting=value ...] */
#include <librdkafka/rdkafka.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define PATIENCE_MS 60000

static char error[512];

static void fail(void) {
  fprintf(stderr, "%s\n", error);
  exit(1);
}

static void set(rd_kafka_conf_t *settings, const char *name, const char *value) {
  if (rd_kafka_conf_set(settings, name, value, error, sizeof error) != RD_KAFKA_CONF_OK) fail();
}

static void report(rd_kafka_t *producer, const rd_kafka_message_t *message, void *context) {
  const char *outcome = message->err ? rd_kafka_err2str(message->err) : "acknowledged";
  printf("transfer %ld: %s\n", (long)message->_private, outcome);
}

int main(int count, char **words) {
  const char *topic = getenv("TOPIC") ? getenv("TOPIC") : "transfers";
  int overlap = 0;
  rd_kafka_conf_t *settings = rd_kafka_conf_new();
  set(settings, "bootstrap.servers", getenv("KAFKA_BOOTSTRAP_SERVERS"));
  for (int at = 1; at < count; at++) {
    char *value = strchr(words[at], '=');
    if (value) {
      *value = '\0';
      set(settings, words[at], value + 1);
    } else if (strcmp(words[at], "safest") == 0) {
      set(settings, "enable.idempotence", "true");
    } else if (strcmp(words[at], "overlap") == 0) {
      overlap = 1;
    }
  }
  rd_kafka_conf_set_dr_msg_cb(settings, report);
  rd_kafka_t *producer = rd_kafka_new(RD_KAFKA_PRODUCER, settings, error, sizeof error);
  if (!producer) fail();

  for (long transfer = 1; transfer <= 5; transfer++) {
    char value[32];
    int length = snprintf(value, sizeof value, "{\"transfer\":%ld}", transfer);
    rd_kafka_producev(producer, RD_KAFKA_V_TOPIC(topic), RD_KAFKA_V_KEY("account-0", 9),
                      RD_KAFKA_V_VALUE(value, length), RD_KAFKA_V_MSGFLAGS(RD_KAFKA_MSG_F_COPY),
                      RD_KAFKA_V_OPAQUE((void *)transfer), RD_KAFKA_V_END);
    if (overlap && transfer > 1) usleep(100 * 1000);
    else rd_kafka_flush(producer, PATIENCE_MS);
  }
  int unsent = rd_kafka_flush(producer, PATIENCE_MS) != RD_KAFKA_RESP_ERR_NO_ERROR;
  rd_kafka_destroy(producer);
  return unsent;
}
