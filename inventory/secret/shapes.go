package secret

import "strings"

// urlPassword goes up to the last @, since people leave the ones in a proxy password unescaped.
func urlPassword(text string, from int, spans []span) []span {
	rest := window(text, from)
	colon := until(rest, 0, ":/ \t\r\n\"'")
	if !strings.HasPrefix(rest[colon:], ":") {
		return spans
	}
	rest = rest[:until(rest, colon, " \t\r\n\"")]
	if port := skip(rest, colon+1, "0123456789"); port > colon+1 && port < len(rest) && strings.IndexByte("/',", rest[port]) >= 0 {
		return spans
	}
	rest, _, _ = strings.Cut(rest, "://")
	if at := strings.LastIndexByte(rest, '@'); at > colon && rest[0] != '[' {
		return add(text, span{from + colon + 1, from + at}, spans)
	}
	return spans
}

// bareURLPassword is for a proxy that is given as user:password@host.
func bareURLPassword(text string, from int, spans []span) []span {
	if rest := window(text, from); strings.HasPrefix(rest[until(rest, 0, ":"):], "://") {
		return spans
	}
	return urlPassword(text, from, spans)
}

func passwordHash(text string, at int, spans []span) []span {
	const alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789./$+="
	if at+1 == len(text) || text[at] == '{' && text[at+1] != 'S' {
		return spans
	}
	for _, scheme := range [...]string{"$apr1$", "$2a$", "$2b$", "$2y$", "$1$", "$5$", "$6$", "{SHA}", "{SSHA}"} {
		if strings.HasPrefix(text[at:], scheme) {
			if end := skip(text, at+len(scheme), alphabet); end-at > 20 {
				return append(spans, span{at, end})
			}
		}
	}
	return spans
}

// afterDash finds private keys, and the passwords of command lines.
func afterDash(text string, at int, spans []span) []span {
	if at > 0 && isNameByte(text[at-1]) && !strings.HasPrefix(text[at:], "-----BEGIN ") {
		return spans
	}
	rest := window(text, at)
	if title, ok := strings.CutPrefix(rest, "-----BEGIN "); ok {
		if title, _, _ = strings.Cut(title, "-----"); strings.HasSuffix(title, "PRIVATE KEY") {
			from := min(len(text), at+len("-----BEGIN -----")+len(title))
			body, _, _ := strings.Cut(text[from:until(text, from, `"'`)], "-----END")
			return add(text, span{from, from + len(body)}, spans)
		}
		return spans
	}
	n := 1
	for n < len(rest) && isNameByte(rest[n]) {
		n++
	}
	line := text[max(0, at-200):at]
	isLogin := rest[:n] == "-p" && strings.Contains(line[strings.LastIndexByte(line, '\n')+1:], "login")
	if !isLogin && (!strings.HasPrefix(rest, "--") || !IsName(rest[:n])) {
		return spans
	}
	if strings.HasPrefix(rest[n:], " ") && !strings.HasPrefix(rest[n:], " -") {
		return valueAt(text, at+n+1, false, spans)
	}
	if next := skip(text, at+n, `\"'`); next > at+n && strings.HasPrefix(text[next:], ",") { // an argument list
		return valueAt(text, skip(text, next+1, " \n"), false, spans)
	}
	return spans
}
