package cluster

var layouts = []Option{
	{string(AllInOne), "All-in-one", "one host does everything: a lab"},
	{string(MultiNode), "Multi-node", "one master, and nodes for applications"},
	{string(HighlyAvailable), "Highly available", "three masters behind a load balancer, and nodes"},
}

func layoutSection() *Section {
	layout := &Question{
		Flag: "layout", Title: "Layout", Kind: Choice,
		Help:    "How the work is shared among the hosts. It sets their first roles, which you can change one by one.",
		options: fixed(layouts...),
		get:     func(s *Spec) string { return string(s.Layout) },
		set: func(s *Spec, answer string) error {
			value, err := pick(layouts, answer)
			if err != nil || Layout(value) == s.Layout {
				return err
			}
			if s.Layout = Layout(value); s.shape() != s.Layout && s.checkHostCount() == nil {
				s.Hosts = layOut(s.Layout, s.Hosts)
			}
			return nil
		},
	}
	return &Section{ID: "layout", Title: "Layout", Short: true, Questions: []*Question{layout}, summary: layout.label}
}

// label is the answer to a Choice as its option words it.
func (q *Question) label(s *Spec) string {
	for _, o := range q.Options(s) {
		if o.Value == q.get(s) {
			return o.Label
		}
	}
	return ""
}
