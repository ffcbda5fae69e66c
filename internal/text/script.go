package text

import (
	"slices"
	"strings"
)

// Raise writes s as a superscript, so that 5² is not taken for 52. Where Unicode has no such letters, it gives ^(s).
func Raise(s string) string {
	return shift(s, "^", "0123456789+-−=()abcdefghijklmnoprstuvwxyz°®™ ", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ°®™ ")
}

// Lower writes s as a subscript, or else as _(s).
func Lower(s string) string {
	return shift(s, "_", "0123456789+-−=()aehijklmnoprstuvx ", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ ")
}

func shift(s, sign, usual, shifted string) string {
	if strings.ContainsFunc(s, func(r rune) bool { return !strings.ContainsRune(usual, r) }) {
		return sign + "(" + s + ")"
	}
	from, to := []rune(usual), []rune(shifted)
	return strings.Map(func(r rune) rune { return to[slices.Index(from, r)] }, s)
}
