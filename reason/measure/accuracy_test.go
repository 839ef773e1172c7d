package measure

import "testing"

func TestWilsonInterval(t *testing.T) {
	for accuracy, want := range map[Accuracy]string{
		{81, 263}: "30.80% (81 of 263; 95% interval 25.5 to 36.6)",
		{0, 20}:   "0.00% (0 of 20; 95% interval 0.0 to 16.1)",
		{10, 10}:  "100.00% (10 of 10; 95% interval 72.2 to 100.0)",
	} {
		if got := accuracy.String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
