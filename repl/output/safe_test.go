package output

import "testing"

func TestEachByteIsJudgedAtEachPlaceOfAText(t *testing.T) {
	for _, filler := range []byte{' ', '~'} {
		for place := range 19 {
			for b := range 256 {
				text := make([]byte, 19)
				for i := range text {
					text[i] = filler
				}
				text[place] = byte(b)
				if want := ' ' <= b && b <= '~'; printableASCII(string(text)) != want {
					t.Fatalf("printableASCII(%q) is not %v", text, want)
				}
			}
		}
	}
}
