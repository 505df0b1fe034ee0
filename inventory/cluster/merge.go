package cluster

import (
	"slices"
	"strings"

	"originate/inventory"
	"originate/inventory/openshift"
)

// itemKeys names, for each list of dictionaries, the key that tells its items apart.
var itemKeys = map[string]string{
	identityProviders: "kind", additionalRepos: "id", namedCertificates: "certfile", openshift.NodeGroupsVariable: "name",
}

// merge carries the change from before to after into the value that the file has,
// keeping the keys and items that no question knows. An unset result means that nothing is left.
func merge(has, before, after inventory.Value, itemKey string) inventory.Value {
	var merged inventory.Value
	switch kind := either(after.IsSet(), after, before).Kind(); {
	case before.Equal(after):
		return has
	case has.Kind() == kind && kind == inventory.KindDict:
		merged = mergeEntries(has, before, after)
	case has.Kind() == kind && kind == inventory.KindList && itemKey != "":
		merged = mergeItems(has, before, after, itemKey)
	default:
		return after
	}
	return either(merged.Len() == 0, after, merged)
}

func mergeEntries(has, before, after inventory.Value) inventory.Value {
	merged := has
	for _, side := range []inventory.Value{before, after} {
		for key := range side.Entries() {
			own := either(has.Get(key).IsSet() || before.Get("kind").IsSet(), keyIn(has, key), key)
			merged = merged.With(own, merge(has.Get(own), before.Get(key), after.Get(key), ""))
		}
	}
	return merged
}

func mergeItems(has, before, after inventory.Value, key string) inventory.Value {
	items := slices.Clone(has.Items())
	at := func(like inventory.Value) int {
		return slices.IndexFunc(items, func(item inventory.Value) bool { return item.Get(key).Equal(like.Get(key)) })
	}
	for _, was := range before.Items() {
		if i := at(was); i >= 0 && !itemWith(after, key, was.Get(key)).IsSet() {
			items = slices.Delete(items, i, i+1)
		}
	}
	for place, now := range after.Items() {
		switch i, was := at(now), itemWith(before, key, now.Get(key)); {
		case i < 0:
			items = slices.Insert(items, either(key == "certfile", place, len(items)), now)
		case was.IsSet():
			items[i] = merge(items[i], was, now, "")
		}
	}
	return inventory.List(items...)
}

func itemWith(list inventory.Value, key string, value inventory.Value) inventory.Value {
	for _, item := range list.Items() {
		if item.Get(key).Equal(value) {
			return item
		}
	}
	return inventory.Value{}
}

// keyIn finds an identity provider's spelling of a key: the playbooks take bind_dn for bindDN.
func keyIn(provider inventory.Value, key string) string {
	if !provider.Get(key).IsSet() {
		for own := range provider.Entries() {
			if strings.EqualFold(strings.ReplaceAll(own, "_", ""), key) || key == "filename" && own == "file" {
				return own
			}
		}
	}
	return key
}

func field(provider inventory.Value, key string) inventory.Value {
	return provider.Get(keyIn(provider, key))
}
