package example;

import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Profile;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.stereotype.Component;

/** Books each transfer. Its safest settings are in application.yaml. */
@Component
@Profile("worker")
class Worker {
  @Value("${BOOKING_MS:0}")
  private long bookingMs;

  @KafkaListener(topics = "${topic}")
  void book(String transfer) throws InterruptedException {
    Thread.sleep(bookingMs);
    System.out.println("booked " + transfer);
  }
}
