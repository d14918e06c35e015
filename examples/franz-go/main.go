// Sends five transfers with franz-go, whose defaults are its safest. Usage: go run . [overlap]
package main

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"os"
	"slices"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
)

func main() {
	topic := cmp.Or(os.Getenv("TOPIC"), "transfers")
	ctx := context.Background()

	client, err := kgo.NewClient(kgo.SeedBrokers(os.Getenv("KAFKA_BOOTSTRAP_SERVERS")), kgo.AllowAutoTopicCreation())
	if err != nil {
		log.Fatal(err)
	}
	defer client.Close()

	for transfer := 1; transfer <= 5; transfer++ {
		value := fmt.Appendf(nil, `{"transfer":%d}`, transfer)
		client.Produce(ctx, &kgo.Record{Topic: topic, Key: []byte("account-0"), Value: value}, func(_ *kgo.Record, err error) {
			fmt.Printf("transfer %d: %v\n", transfer, cmp.Or[any](err, "acknowledged"))
		})
		if slices.Contains(os.Args, "overlap") && transfer > 1 {
			time.Sleep(100 * time.Millisecond)
		} else {
			client.Flush(ctx)
		}
	}
	client.Flush(ctx)
}
