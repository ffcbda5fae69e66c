package schema

import "testing"

func TestACodeCanBeTypedOnAnyKeyboard(t *testing.T) {
	for _, typed := range []string{"k7qx2m", "Ｋ７ＱＸ２Ｍ", "ｋ７ｑー　ｘ２ｍ", "K٧QX٢M", "K۷QX۲M", "K७QX२M", "\u200fK7Q – X2M ", "K𝟕QX𝟤M"} {
		if code, ok := ParseCode(typed); code != "K7QX2M" || !ok {
			t.Errorf("%q gives %q and %v", typed, code, ok)
		}
	}
	for _, typed := range []string{"", "K7QX2", "K7QX2MM", "K٠QX2M", "K7QX2/"} {
		if code, ok := ParseCode(typed); ok {
			t.Errorf("%q gives %q", typed, code)
		}
	}
}
