// Sends five transfers with the Java client, whose defaults are its safest.
// Usage: mvn dependency:copy-dependencies; java -cp 'target/dependency/*' Producer.java [overlap] [setting=value ...]
// With a transactional.id they go in one transaction, which also commits a consumer group's offset.
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

public class Producer {
  static final String BOOTSTRAP = System.getenv("KAFKA_BOOTSTRAP_SERVERS");
  static final String TOPIC = System.getenv().getOrDefault("TOPIC", "transfers");

  public static void main(String[] words) throws Exception {
    var settings = new Properties();
    settings.put("bootstrap.servers", BOOTSTRAP);
    for (var word : words) {
      if (word.contains("=")) settings.put(word.split("=")[0], word.split("=")[1]);
    }
    boolean transactional = settings.containsKey("transactional.id");

    try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
      if (transactional) {
        producer.initTransactions();
        producer.beginTransaction();
      }
      for (int transfer = 1; transfer <= 5; transfer++) {
        var name = "transfer " + transfer;
        var record = new ProducerRecord<>(TOPIC, "account-0", "{\"transfer\":" + transfer + "}");
        producer.send(record, (where, error) -> System.out.println(name + ": " + (error == null ? "acknowledged" : error)));
        if (List.of(words).contains("overlap") && transfer > 1) Thread.sleep(100);
        else producer.flush();
      }
      if (transactional) commitWithOffset(producer);
    }
  }

  static void commitWithOffset(KafkaProducer<String, String> producer) {
    Map<String, Object> settings = Map.of("bootstrap.servers", BOOTSTRAP, "group.id", "acklab-example");
    try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
      var offsets = Map.of(new TopicPartition(TOPIC, 0), new OffsetAndMetadata(3));
      producer.sendOffsetsToTransaction(offsets, consumer.groupMetadata());
      producer.commitTransaction();
      consumer.committed(offsets.keySet()).forEach((at, offset) -> System.out.println("committed offset " + offset.offset()));
    }
  }
}
