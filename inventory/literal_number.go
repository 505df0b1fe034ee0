package inventory

import (
	"errors"
	"math/big"
	"strconv"
	"strings"
)

func (p *literal) number(sign string) (Value, bool) {
	end := 0
	for end < len(p.rest) && (isWord(p.rest[end]) || p.rest[end] == '.' || isExponentSign(p.rest, end)) {
		end++
	}
	token := p.rest[:end]
	p.rest = p.rest[end:]
	if token == "" || strings.Contains(token, "_") || !isDigit(token[0]) && token[0] != '.' || len(token) > maxDigits {
		return Value{}, false
	}
	if strings.ContainsAny(token, ".eE") && !strings.ContainsAny(token, "xX") {
		f, err := strconv.ParseFloat(sign+token, 64)
		return float(f), err == nil || errors.Is(err, strconv.ErrRange)
	}
	return integer(sign + strings.TrimSuffix(strings.ToLower(token), "l"))
}

// integer reads decimal, 0x, 0b and both spellings of octal, which Python 2 and YAML 1.1 share with Go.
func integer(token string) (Value, bool) {
	n, ok := new(big.Int).SetString(token, 0)
	if !ok {
		return Value{}, false
	}
	return Value{kind: KindInt, text: n.String()}, true
}

func isExponentSign(s string, i int) bool {
	return (s[i] == '-' || s[i] == '+') && i > 0 && s[i-1]|0x20 == 'e'
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
func isWord(c byte) bool  { return isDigit(c) || c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z' }

func wordLength(s string) int {
	n := 0
	for n < len(s) && isWord(s[n]) {
		n++
	}
	return n
}
