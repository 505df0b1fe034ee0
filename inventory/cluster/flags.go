package cluster

import (
	"slices"
	"strings"
)

// RoleFlag is a flag of `originate new` that adds hosts with roles.
type RoleFlag struct {
	Name  string
	Roles Role
	Usage string
}

// RoleFlags lists the flags that stand for the host table.
func RoleFlags() []RoleFlag {
	return []RoleFlag{
		{"all-in-one", allInOne, "the one host of a lab"},
		{"master", Master, "a master: one, or three behind a load balancer"},
		{"infra", Infra, "a node for the router and the registry"},
		{"node", Compute, "a node for applications"},
		{"etcd", Etcd, "a member of etcd"},
		{"lb", Balancer, "the load balancer in front of the masters"},
		{"nfs", NFS, "the NFS server, which then holds the registry's images"},
		{"glusterfs", Gluster, "a GlusterFS node: three or more, which then hold the registry's images"},
	}
}

// CommandLine returns the flag that answers the question, and what its value is called.
// What has a password in it is read from a file.
func (q *Question) CommandLine() (flag, value string) {
	switch {
	case q.Kind == Secret || q.Slow():
		return q.Flag + "-file", "FILE"
	case q.Kind == YesNo:
		return q.Flag, "bool"
	case q.complete != nil:
		return q.Flag, "KEY=VALUE"
	case q.Kind == List || q.Kind == HostTable:
		return q.Flag, "LIST"
	default:
		return q.Flag, "VALUE"
	}
}

// Word is the shortest way to type an option.
func (o Option) Word() string {
	return either(strings.HasSuffix(o.Value, "-"+o.Label), o.Label, o.Value)
}

// InAnswerOrder lists the questions so that each depends only on those before it.
// It differs from Questions in that the deployment type, which decides what versions exist, comes first.
func InAnswerOrder() []*Question {
	all := Questions()
	at := slices.IndexFunc(all, func(q *Question) bool { return slices.Contains(q.Variables, deploymentType) })
	return slices.Concat(all[at:at+1], all[:at], all[at+1:])
}

// IsNo reports whether an answer to a YesNo question means no.
func IsNo(answer string) bool {
	return slices.Contains([]string{"no", "n", "false", "off", "0"}, strings.ToLower(answer))
}
