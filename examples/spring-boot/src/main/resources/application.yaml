topic: transfers
spring:
  main:
    banner-mode: "off"
  kafka:
    bootstrap-servers: ${KAFKA_BOOTSTRAP_SERVERS}
    consumer:
      group-id: ${topic}-ledger
      auto-offset-reset: earliest
logging:
  level:
    root: warn
