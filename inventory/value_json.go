package inventory

import (
	"bytes"
	"encoding/json"
	"strings"
)

// MarshalJSON gives the value as ansible-inventory prints it.
func (v Value) MarshalJSON() ([]byte, error) { return v.appendJSON(nil), nil }

func (v Value) appendJSON(b []byte) []byte {
	switch {
	case v.IsVault():
		return Dict(Entry{"__ansible_vault", String(v.text)}).appendJSON(b)
	case v.kind == KindList:
		b = append(b, '[')
		for _, item := range v.items {
			b = append(item.appendJSON(b), ',')
		}
		return append(bytes.TrimSuffix(b, []byte(",")), ']')
	case v.kind == KindDict:
		b = append(b, '{')
		for i := 0; i < len(v.items); i += 2 {
			b = append(appendJSONString(b, v.items[i].jsonKey()), ':')
			b = append(v.items[i+1].appendJSON(b), ',')
		}
		return append(bytes.TrimSuffix(b, []byte(",")), '}')
	case v.kind == KindNone || v.kind == KindUnset:
		return append(b, "null"...)
	case v.kind == KindBool || v.kind == KindInt || v.kind == KindFloat && !strings.Contains(v.text, "n"):
		return append(b, strings.ToLower(v.text)...)
	}
	return appendJSONString(b, v.text)
}

func (v Value) jsonKey() string {
	if v.kind == KindBool || v.kind == KindNone {
		return string(v.appendJSON(nil))
	}
	return v.Text()
}

func appendJSONString(b []byte, s string) []byte {
	out := bytes.NewBuffer(b)
	enc := json.NewEncoder(out)
	enc.SetEscapeHTML(false)
	_ = enc.Encode(s) // a string always encodes
	return bytes.TrimSuffix(out.Bytes(), []byte("\n"))
}
