// Sends five transfers with Sarama, and reads them back.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/IBM/sarama"
)

// ledger prints each transfer, and calls done after the last.
type ledger struct{ done context.CancelFunc }

func (ledger) Setup(sarama.ConsumerGroupSession) error   { return nil }
func (ledger) Cleanup(sarama.ConsumerGroupSession) error { return nil }

func (l ledger) ConsumeClaim(session sarama.ConsumerGroupSession, claim sarama.ConsumerGroupClaim) error {
	for message := range claim.Messages() {
		fmt.Printf("received %s\n", message.Value)
		session.MarkMessage(message, "")
		if string(message.Value) == `{"transfer":5}` {
			l.done()
		}
	}
	return nil
}

func main() {
	topic := flag.String("topic", "transfers", "the topic to write and read")
	flag.Parse()
	brokers := []string{os.Getenv("KAFKA_BOOTSTRAP_SERVERS")}

	config := sarama.NewConfig()
	config.Producer.Return.Successes = true
	// The default, three retries 100 ms apart, ends before a failover does.
	config.Producer.Retry.Max = 60
	config.Producer.Retry.Backoff = 500 * time.Millisecond
	config.Consumer.Offsets.Initial = sarama.OffsetOldest

	producer, err := sarama.NewSyncProducer(brokers, config)
	if err != nil {
		log.Fatal(err)
	}
	defer producer.Close()
	for transfer := 1; transfer <= 5; transfer++ {
		value := sarama.StringEncoder(fmt.Sprintf(`{"transfer":%d}`, transfer))
		message := &sarama.ProducerMessage{Topic: *topic, Key: sarama.StringEncoder("account-0"), Value: value}
		if _, _, err := producer.SendMessage(message); err != nil {
			log.Fatal(err)
		}
	}

	group, err := sarama.NewConsumerGroup(brokers, *topic+"-ledger", config)
	if err != nil {
		log.Fatal(err)
	}
	defer group.Close()
	ctx, done := context.WithCancel(context.Background())
	for ctx.Err() == nil {
		if err := group.Consume(ctx, []string{*topic}, ledger{done}); err != nil {
			log.Fatal(err)
		}
	}
}
