package example;

import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.config.TopicConfig;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.ApplicationRunner;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Profile;
import org.springframework.kafka.config.TopicBuilder;
import org.springframework.kafka.core.KafkaTemplate;

/** Declares a topic, and sends five transfers. The defaults are the safest. Its one word is overlap. */
@Configuration(proxyBeanMethods = false)
@Profile("!worker")
class Producer {
  @Value("${topic}")
  private String topic;

  @Bean
  NewTopic transfers() {
    return TopicBuilder.name(topic)
        .partitions(3)
        .replicas(3)
        .config(TopicConfig.COMPRESSION_TYPE_CONFIG, "producer")
        .config(TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG, "2")
        .build();
  }

  @Bean
  ApplicationRunner sender(KafkaTemplate<String, String> kafka) {
    return args -> {
      for (int transfer = 1; transfer <= 5; transfer++) {
        var name = "transfer " + transfer;
        kafka
            .send(topic, "account-0", "{\"transfer\":" + transfer + "}")
            .whenComplete((where, error) -> System.out.println(name + ": " + (error == null ? "acknowledged" : error)));
        if (args.getNonOptionArgs().contains("overlap") && transfer > 1) Thread.sleep(100);
        else kafka.flush();
      }
      kafka.flush();
    };
  }
}
