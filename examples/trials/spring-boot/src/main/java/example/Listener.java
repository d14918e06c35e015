package example;

import org.springframework.context.annotation.Profile;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.stereotype.Component;

@Component
@Profile("!cured")
record Listener(JdbcClient database) {
  // The bug: Spring commits after the work. After a crash in between, the payment is booked again.
  @KafkaListener(topics = "payments")
  void book(Payment payment) {
    database
        .sql("insert into bookings values (:id, :account, :amount)")
        .paramSource(payment)
        .update();
  }
}
