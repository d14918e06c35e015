// Sends five transfers with Sarama. Usage: go run . [safest] [overlap]
package main

import (
	"cmp"
	"fmt"
	"log"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/IBM/sarama"
)

func withDefaults(brokers []string) (sarama.SyncProducer, error) {
	config := sarama.NewConfig()
	// A SyncProducer needs this.
	config.Producer.Return.Successes = true
	return sarama.NewSyncProducer(brokers, config)
}

func withSafest(brokers []string) (sarama.SyncProducer, error) {
	config := sarama.NewConfig()
	config.Producer.Return.Successes = true
	config.Producer.Idempotent = true
	config.Producer.RequiredAcks = sarama.WaitForAll
	config.Net.MaxOpenRequests = 1
	// The default, three retries 100 ms apart, can end before a failover does.
	config.Producer.Retry.Max = 60
	config.Producer.Retry.Backoff = 500 * time.Millisecond
	return sarama.NewSyncProducer(brokers, config)
}

func main() {
	topic := cmp.Or(os.Getenv("TOPIC"), "transfers")
	connect := withDefaults
	if slices.Contains(os.Args, "safest") {
		connect = withSafest
	}
	producer, err := connect([]string{os.Getenv("KAFKA_BOOTSTRAP_SERVERS")})
	if err != nil {
		log.Fatal(err)
	}
	defer producer.Close()

	var sends sync.WaitGroup
	for transfer := 1; transfer <= 5; transfer++ {
		value := sarama.StringEncoder(fmt.Sprintf(`{"transfer":%d}`, transfer))
		sends.Go(func() {
			_, _, err := producer.SendMessage(&sarama.ProducerMessage{Topic: topic, Key: sarama.StringEncoder("account-0"), Value: value})
			fmt.Printf("transfer %d: %v\n", transfer, cmp.Or[any](err, "acknowledged"))
		})
		if slices.Contains(os.Args, "overlap") && transfer > 1 {
			time.Sleep(100 * time.Millisecond)
		} else {
			sends.Wait()
		}
	}
	sends.Wait()
}
