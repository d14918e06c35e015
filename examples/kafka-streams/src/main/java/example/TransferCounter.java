package example;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.kstream.Produced;

/**
 * Counts each account's transfers in a store, exactly once. It sends five transfers, and ends once
 * the count of five is committed.
 */
public class TransferCounter {
  private static final Map<String, Object> CLUSTER =
      Map.of("bootstrap.servers", System.getenv("KAFKA_BOOTSTRAP_SERVERS"));

  public static void main(String[] args) throws Exception {
    var transfers = System.getenv().getOrDefault("TOPIC", "transfers");
    var counts = transfers + "-counts";
    try (var admin = Admin.create(CLUSTER)) {
      var topics = List.of(new NewTopic(transfers, 1, (short) 3), new NewTopic(counts, 1, (short) 3));
      admin.createTopics(topics).all().get();
    }

    var settings = new HashMap<>(CLUSTER);
    settings.put(StreamsConfig.APPLICATION_ID_CONFIG, transfers + "-counter");
    settings.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
    try (var streams = new KafkaStreams(topology(transfers, counts), new StreamsConfig(settings))) {
      // The store of an earlier run belongs to a cluster that is gone.
      streams.cleanUp();
      streams.start();
      sendAndWatch(transfers, counts);
    }
  }

  private static Topology topology(String transfers, String counts) {
    var builder = new StreamsBuilder();
    builder
        .stream(transfers, Consumed.with(Serdes.String(), Serdes.String()))
        .groupByKey()
        .count(Materialized.as("counts"))
        .toStream()
        .mapValues(count -> "{\"count\":" + count + "}")
        .to(counts, Produced.with(Serdes.String(), Serdes.String()));
    return builder.build();
  }

  /** Each transfer waits for its count, so each has a transaction of its own. */
  private static void sendAndWatch(String transfers, String counts) throws Exception {
    var settings = new HashMap<>(CLUSTER);
    settings.put("group.id", counts + "-reader");
    settings.put("auto.offset.reset", "earliest");
    settings.put("isolation.level", "read_committed");
    try (var producer = new KafkaProducer<>(CLUSTER, new StringSerializer(), new StringSerializer());
        var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
      consumer.subscribe(List.of(counts));
      for (int transfer = 1; transfer <= 5; transfer++) {
        producer.send(new ProducerRecord<>(transfers, "account-0", "{\"transfer\":" + transfer + "}")).get();
        var records = consumer.poll(Duration.ofSeconds(1));
        while (records.isEmpty()) records = consumer.poll(Duration.ofSeconds(1));
        records.forEach(record -> System.out.println("received " + record.value()));
      }
    }
  }
}
