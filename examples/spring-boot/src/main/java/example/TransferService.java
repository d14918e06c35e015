package example;

import java.util.concurrent.CountDownLatch;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.config.TopicConfig;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.kafka.config.TopicBuilder;
import org.springframework.kafka.core.KafkaTemplate;

/** Declares a topic, sends five transfers, and ends once its listener has the last. */
@SpringBootApplication
public class TransferService {
  private final CountDownLatch lastReceived = new CountDownLatch(1);

  @Value("${topic}")
  private String topic;

  public static void main(String[] args) {
    SpringApplication.run(TransferService.class, args).close();
  }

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
        kafka.send(topic, "account-0", "{\"transfer\":" + transfer + "}").get();
      }
      lastReceived.await();
    };
  }

  @KafkaListener(topics = "${topic}")
  void book(String transfer) {
    System.out.println("received " + transfer);
    if (transfer.equals("{\"transfer\":5}")) lastReceived.countDown();
  }
}
