// Books each transfer that the Java client reads. Usage: java -cp 'target/dependency/*' Worker.java [safest]
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;

public class Worker {
  public static void main(String[] words) throws Exception {
    var topic = System.getenv().getOrDefault("TOPIC", "transfers");
    long bookingMs = Long.parseLong(System.getenv().getOrDefault("BOOKING_MS", "0"));
    boolean safest = List.of(words).contains("safest");

    var settings = new Properties();
    settings.put("bootstrap.servers", System.getenv("KAFKA_BOOTSTRAP_SERVERS"));
    settings.put("group.id", topic + "-ledger");
    if (safest) {
      settings.put("enable.auto.commit", "false");
      settings.put("auto.offset.reset", "earliest");
    }
    var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
    consumer.subscribe(List.of(topic));

    while (true) {
      for (var record : consumer.poll(Duration.ofSeconds(1))) {
        Thread.sleep(bookingMs);
        System.out.println("booked " + record.value());
        if (!safest) continue;
        try {
          var partition = new TopicPartition(topic, record.partition());
          consumer.commitSync(Map.of(partition, new OffsetAndMetadata(record.offset() + 1)));
        } catch (KafkaException error) {
          // The rest of this poll may be another member's by now.
          System.err.println(error);
          break;
        }
      }
    }
  }
}
