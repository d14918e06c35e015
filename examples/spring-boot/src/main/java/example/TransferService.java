package example;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** Runs Producer. With --spring.profiles.active=worker, or worker,safest, it runs Worker. */
@SpringBootApplication
public class TransferService {
  public static void main(String[] args) {
    var context = SpringApplication.run(TransferService.class, args);
    if (!context.getEnvironment().matchesProfiles("worker")) context.close();
  }
}
