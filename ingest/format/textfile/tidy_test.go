package textfile

import "testing"

func TestSqueezeTakesItsShortCutOnlyWhereThatChangesNothing(t *testing.T) {
	for r := range rune(0x3000) {
		for _, text := range []string{"e" + string(r) + "a", " " + string(r) + "\t " + string(r)} {
			if got, want := Squeeze(text), squeezeAny(text); got != want {
				t.Errorf("%+q gives %+q, not %+q", text, got, want)
			}
		}
	}
}
