package example;

public record Payment(long id, String account, long amount) {}
