import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.StringReader;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.utils.LogContext;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.internals.StreamsConfigUtils;
import org.slf4j.Logger;

/** For each line of input, a properties file with ';' for its line breaks, prints what Streams gives its clients. */
public class StreamsRules {
  static String clientsOf(Properties properties) throws Exception {
    StreamsConfig streams = new StreamsConfig(properties);
    boolean exactlyOnce = StreamsConfigUtils.eosEnabled(streams);
    Map<String, Object> sending = streams.getProducerConfigs("producer");
    // ActiveTaskCreator adds the id, and the client supplier the serializers.
    if (exactlyOnce) sending.put("transactional.id", "generated");
    sending.putAll(Map.of("key.serializer", ByteArraySerializer.class, "value.serializer", ByteArraySerializer.class));
    Map<String, Object> reading = streams.getMainConsumerConfigs("group", "consumer", 1);
    reading.putAll(Map.of("key.deserializer", ByteArrayDeserializer.class, "value.deserializer", ByteArrayDeserializer.class));
    ProducerConfig producer = new ProducerConfig(sending);
    ConsumerConfig consumer = new ConsumerConfig(reading);
    // The constructor checks the deadline in this method; calling it alone opens no connection.
    Method deadline = KafkaProducer.class.getDeclaredMethod("configureDeliveryTimeout", ProducerConfig.class, Logger.class);
    deadline.setAccessible(true);
    return String.format("%s %s %s %s %s %s %s %s %s",
        producer.getString("acks").replace("-1", "all"),
        producer.getBoolean("enable.idempotence"),
        producer.getString("transactional.id") == null ? "plain" : exactlyOnce ? "transactional" : "idle",
        producer.getInt("retries"),
        producer.getInt("max.in.flight.requests.per.connection"),
        deadline.invoke(null, producer, new LogContext().logger(StreamsRules.class)),
        producer.getInt("transaction.timeout.ms"),
        consumer.getString("isolation.level"),
        consumer.getBoolean("enable.auto.commit"));
  }

  public static void main(String[] args) throws Exception {
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
    for (String line = input.readLine(); line != null; line = input.readLine()) {
      Properties properties = new Properties();
      properties.load(new StringReader(line.replace(';', '\n')));
      try {
        System.out.println("> " + clientsOf(properties));
      } catch (ConfigException | IllegalArgumentException | InvocationTargetException refusal) {
        System.out.println("> refused");
      }
    }
  }
}
