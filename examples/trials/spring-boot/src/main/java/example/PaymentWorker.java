package example;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** Books payments in PostgreSQL. The profile "cured" chooses the other listener. */
@SpringBootApplication
public class PaymentWorker {
  public static void main(String[] args) {
    SpringApplication.run(PaymentWorker.class, args);
  }
}
