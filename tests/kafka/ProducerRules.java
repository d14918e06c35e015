import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.StringReader;
import java.lang.reflect.Method;
import java.util.Properties;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.common.utils.LogContext;
import org.slf4j.Logger;

/** For each line of input, a properties file with ';' for its line breaks, prints what the client makes of it. */
public class ProducerRules {
  public static void main(String[] args) throws Exception {
    // The constructor checks the deadline in this method; calling it alone opens no connection.
    Method deadline = KafkaProducer.class.getDeclaredMethod("configureDeliveryTimeout", ProducerConfig.class, Logger.class);
    deadline.setAccessible(true);
    Logger log = new LogContext().logger(ProducerRules.class);
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
    for (String line = input.readLine(); line != null; line = input.readLine()) {
      Properties properties = new Properties();
      properties.load(new StringReader(line.replace(';', '\n')));
      properties.put("key.serializer", StringSerializer.class);
      properties.put("value.serializer", StringSerializer.class);
      try {
        ProducerConfig config = new ProducerConfig(properties);
        System.out.printf("> %s %s %s %s %s %s%n",
            config.getString("acks").replace("-1", "all"),
            config.getBoolean("enable.idempotence"),
            config.getString("transactional.id") != null,
            config.getInt("retries"),
            config.getInt("max.in.flight.requests.per.connection"),
            deadline.invoke(null, config, log));
      } catch (Exception error) {
        if (!(error instanceof ConfigException || error.getCause() instanceof ConfigException)) throw error;
        System.out.println("> refused");
      }
    }
  }
}
