// Books each transfer that Sarama reads. Usage: go run ./worker [safest]
package main

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"os"
	"slices"
	"time"

	"github.com/IBM/sarama"
)

var safest = slices.Contains(os.Args, "safest")

type ledger struct{}

func (ledger) Setup(sarama.ConsumerGroupSession) error   { return nil }
func (ledger) Cleanup(sarama.ConsumerGroupSession) error { return nil }

func (ledger) ConsumeClaim(session sarama.ConsumerGroupSession, claim sarama.ConsumerGroupClaim) error {
	booking, _ := time.ParseDuration(os.Getenv("BOOKING_MS") + "ms")
	for message := range claim.Messages() {
		time.Sleep(booking)
		fmt.Printf("booked %s\n", message.Value)
		session.MarkMessage(message, "")
		if safest {
			session.Commit()
		}
	}
	return nil
}

func main() {
	topic := cmp.Or(os.Getenv("TOPIC"), "transfers")
	config := sarama.NewConfig()
	if safest {
		config.Consumer.Offsets.AutoCommit.Enable = false
		config.Consumer.Offsets.Initial = sarama.OffsetOldest
	}
	group, err := sarama.NewConsumerGroup([]string{os.Getenv("KAFKA_BOOTSTRAP_SERVERS")}, topic+"-ledger", config)
	// Consume returns at each rebalance.
	for err == nil {
		err = group.Consume(context.Background(), []string{topic}, ledger{})
	}
	log.Fatal(err)
}
