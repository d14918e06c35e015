import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.kstream.KStream;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.cloud.stream.binder.kafka.streams.function.KafkaStreamsFunctionProcessorInvoker;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.kafka.config.StreamsBuilderFactoryBean;

/** An application with two Kafka Streams functions, each of which the binder gives a StreamsConfig. */
public class StreamsBinder implements Referee.Kind {
  @EnableAutoConfiguration
  public static class Functions {
    @Bean
    public Function<KStream<String, String>, KStream<String, String>> pay() {
      return stream -> stream;
    }

    @Bean
    public Function<KStream<String, String>, KStream<String, String>> audit() {
      return stream -> stream;
    }
  }

  public List<Class<?>> sources() {
    return List.of(Functions.class);
  }

  public void describe(ConfigurableApplicationContext context, List<String> lines) {
    context.getBean(KafkaStreamsFunctionProcessorInvoker.class);
    for (String name : List.of("pay", "audit")) {
      StreamsBuilderFactoryBean builder = context.getBean("&stream-builder-" + name, StreamsBuilderFactoryBean.class);
      lines.add(Referee.line(name, () -> {
        StreamsConfig config = new StreamsConfig(builder.getStreamsConfiguration());
        Map<String, Object> producer = config.getProducerConfigs("client");
        // StreamsProducer and the consumer's supplier add these.
        if (config.getString("processing.guarantee").startsWith("exactly")) producer.put("transactional.id", name);
        Map<String, Object> consumer = config.getMainConsumerConfigs("group", "client", 1);
        for (String part : List.of("key", "value")) {
          producer.put(part + ".serializer", "org.apache.kafka.common.serialization.ByteArraySerializer");
          consumer.put(part + ".deserializer", "org.apache.kafka.common.serialization.ByteArrayDeserializer");
        }
        return Referee.producer(producer) + " " + Referee.consumer(consumer);
      }));
    }
  }
}
