// Sends five transfers with the Java client. Usage: java -cp JARS Producer.java [await] [setting=value ...]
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
        var record = new ProducerRecord<>("transfers", "account-0", "{\"transfer\":" + transfer + "}");
        producer.send(record, (where, error) -> System.out.println(name + ": " + (error == null ? "acknowledged" : error)));
        // The first send is always awaited, so that the others meet an open connection.
        if (List.of(words).contains("await") || transfer == 1) producer.flush();
        else Thread.sleep(100);
      }
      if (transactional) commitWithOffset(producer);
    }
  }

  static void commitWithOffset(KafkaProducer<String, String> producer) {
    Map<String, Object> settings = Map.of("bootstrap.servers", BOOTSTRAP, "group.id", "acklab-example");
    try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
      var offsets = Map.of(new TopicPartition("transfers", 0), new OffsetAndMetadata(3));
      producer.sendOffsetsToTransaction(offsets, consumer.groupMetadata());
      producer.commitTransaction();
      consumer.committed(offsets.keySet()).forEach((at, offset) -> System.out.println("committed offset " + offset.offset()));
    }
  }
}
