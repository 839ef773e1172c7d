// Command program answers the question in its argument. It is built outside the module, to show that the API is enough.
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"procreason/reason"
)

func main() {
	if err := answer(context.Background(), os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func answer(ctx context.Context, text string) error {
	question, err := reason.ParseQuestion(text)
	if err != nil {
		return err
	}
	r, err := reason.Open(reason.Options{})
	if err != nil {
		return err
	}
	answer, err := r.Answer(ctx, question, reason.AnswerOptions{})
	if err != nil {
		return err
	}
	choice, ok := answer.Choice()
	if !ok {
		return fmt.Errorf("no answer: %s", answer.Abstention)
	}
	fmt.Println(choice.Text)
	return nil
}
