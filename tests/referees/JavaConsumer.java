import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.StringReader;
import java.time.Duration;
import java.util.Properties;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;

/** For each line of input, a properties file with ';' for its line breaks, builds a consumer. It never polls. */
public class JavaConsumer {
  static String settingsOf(Properties properties) {
    new KafkaConsumer<>(properties).close(CloseOptions.timeout(Duration.ZERO));
    ConsumerConfig config = new ConsumerConfig(properties);
    return String.format("%s %s %s %s",
        config.getBoolean("enable.auto.commit"),
        config.getString("isolation.level"),
        config.getString("auto.offset.reset"),
        config.getInt("max.poll.interval.ms") / config.getInt("max.poll.records"));
  }

  public static void main(String[] args) throws Exception {
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
    for (String line = input.readLine(); line != null; line = input.readLine()) {
      Properties properties = new Properties();
      properties.load(new StringReader(line.replace(';', '\n')));
      try {
        System.out.println("> " + settingsOf(properties));
      } catch (KafkaException refusal) {
        System.out.println("> refused");
      }
    }
    System.exit(0);
  }
}
