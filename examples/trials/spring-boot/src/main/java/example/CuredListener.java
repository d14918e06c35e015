package example;

import org.springframework.context.annotation.Profile;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.stereotype.Component;

@Component
@Profile("cured")
record CuredListener(JdbcClient database) {
  // The cure: schema-cured.sql makes the id unique, so a second delivery books nothing.
  @KafkaListener(topics = "payments")
  void book(Payment payment) {
    database
        .sql("insert into bookings values (:id, :account, :amount) on conflict (id) do nothing")
        .paramSource(payment)
        .update();
  }
}
