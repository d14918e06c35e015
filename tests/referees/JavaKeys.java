import java.lang.reflect.Field;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.streams.StreamsConfig;

/** Prints each key of the Java clients with its type, and each constant that stands for a key. */
public class JavaKeys {
  static void print(String client, Class<?> constants, ConfigDef keys) throws Exception {
    new TreeMap<>(keys.configKeys()).forEach((name, key) -> System.out.println(client + " " + name + " " + key.type));
    Map<String, Object> named = new TreeMap<>();
    for (Field field : constants.getFields()) {
      if (keys.names().contains(String.valueOf(field.get(null)))) named.put(field.getName(), field.get(null));
    }
    named.forEach((name, key) -> System.out.println("constant " + name + " " + key));
  }

  public static void main(String[] args) throws Exception {
    print("producer", ProducerConfig.class, ProducerConfig.configDef());
    print("consumer", ConsumerConfig.class, ConsumerConfig.configDef());
    print("streams", StreamsConfig.class, StreamsConfig.configDef());
  }
}
