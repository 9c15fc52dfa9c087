// From the EC2 instance types page; p2 and p3 from the SageMaker Python SDK.
package catalog

aws: {
	families: {gpu: #"^ml\.(p|gr?)\d|^ml\.u-p"#, trainium: #"^ml\.trn"#, inferentia: #"^ml\.inf"#}
	plain: #"^ml\.[a-z][a-z0-9-]*\.[a-z0-9-]+$"#

	series: [
		{prefix: "ml.g4dn.", model: "T4", sizes: {"xlarge": 1, "2xlarge": 1, "4xlarge": 1, "8xlarge": 1, "12xlarge": 4, "16xlarge": 1}},
		{prefix: "ml.g5.", model: "A10G", sizes: {"xlarge": 1, "2xlarge": 1, "4xlarge": 1, "8xlarge": 1, "12xlarge": 4, "16xlarge": 1, "24xlarge": 4, "48xlarge": 8}},
		{prefix: "ml.g6.", model: "L4", sizes: {"xlarge": 1, "2xlarge": 1, "4xlarge": 1, "8xlarge": 1, "12xlarge": 4, "16xlarge": 1, "24xlarge": 4, "48xlarge": 8}},
		{prefix: "ml.g6e.", model: "L40S", sizes: {"xlarge": 1, "2xlarge": 1, "4xlarge": 1, "8xlarge": 1, "12xlarge": 4, "16xlarge": 1, "24xlarge": 4, "48xlarge": 8}},
		{prefix: "ml.gr6.", model: "L4", sizes: {"4xlarge": 1, "8xlarge": 1}},
		{prefix: "ml.g7.", model: "RTX PRO 4500", sizes: {"2xlarge": 1, "4xlarge": 1, "8xlarge": 1, "12xlarge": 2, "24xlarge": 4, "48xlarge": 8}},
		{prefix: "ml.g7e.", model: "RTX PRO 6000", sizes: {"2xlarge": 1, "4xlarge": 1, "8xlarge": 1, "12xlarge": 2, "24xlarge": 4, "48xlarge": 8}},
		{prefix: "ml.p4d.", model: "A100", memory: "40GB", sizes: {"24xlarge": 8}},
		{prefix: "ml.p4de.", model: "A100", memory: "80GB", sizes: {"24xlarge": 8}},
		{prefix: "ml.p5.", model: "H100", memory: "80GB", sizes: {"4xlarge": 1, "48xlarge": 8}},
		{prefix: "ml.p5e.", model: "H200", sizes: {"48xlarge": 8}},
		{prefix: "ml.p5en.", model: "H200", sizes: {"48xlarge": 8}},
		{prefix: "ml.p6-b200.", model: "B200", sizes: {"48xlarge": 8}},
		{prefix: "ml.p6-b300.", model: "B300", sizes: {"48xlarge": 8}},
		{prefix: "ml.p6e-gb200.", model: "GB200", sizes: {"36xlarge": 4}},
		{prefix: "ml.trn1.", model: "Trainium", unit: "trainium", sizes: {"2xlarge": 1, "32xlarge": 16}},
		{prefix: "ml.trn1n.", model: "Trainium", unit: "trainium", sizes: {"32xlarge": 16}},
		{prefix: "ml.trn2.", model: "Trainium2", unit: "trainium", sizes: {"3xlarge": 1, "48xlarge": 16}},
		{prefix: "ml.inf1.", model: "Inferentia", unit: "inferentia", sizes: {"xlarge": 1, "2xlarge": 1, "6xlarge": 4, "24xlarge": 16}},
		{prefix: "ml.inf2.", model: "Inferentia2", unit: "inferentia", sizes: {"xlarge": 1, "8xlarge": 1, "24xlarge": 6, "48xlarge": 12}},
		{prefix: "ml.p3.", model: "V100", sizes: {"2xlarge": 1, "8xlarge": 4, "16xlarge": 8}},
		{prefix: "ml.p3dn.", model: "V100", sizes: {"24xlarge": 8}},
		{prefix: "ml.p2.", sizes: {"xlarge": 1, "8xlarge": 8, "16xlarge": 16}},

		// UltraServers, for a search that names no instance type.
		{prefix: "ml.u-p6e-gb200x", model: "GB200", sizes: {"36": 36, "72": 72}},
	]
}
