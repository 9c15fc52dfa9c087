// The accelerators of each instance type. Each cloud's file is loaded on its own.
package catalog

alibaba: #Cloud
aws:     #Cloud
gcp:     #Cloud

#Cloud: {
	// An instance type is a series' prefix and one of its sizes. A size gives a count or a fraction.
	series: [...{
		prefix:  string
		model?:  string
		memory?: =~"^[0-9]+GB$"
		unit?:   "tpu" | "trainium" | "inferentia"
		sizes: [string]: int & >=1 | =~"^1/[0-9]+$"
	}]
	// A type that is not listed, but matches one of these, has an unknown number of that unit.
	families: [string]: string
	// Any other type that matches this has no accelerator. One that does not may have any.
	plain: string
	aliases?: [string]: string
	models?: [...string]
}
