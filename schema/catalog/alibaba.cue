// From Alibaba Cloud's ECS pages; ebmgn7ex and ebmgn7ix from cloudpilot-ai/priceserver.
// A name does not give the count, and a family with no model is one whose chip Alibaba does not name.
package catalog

alibaba: {
	families: gpu: #"^ecs\.[a-z]*gn\d|^ecs\.ga\d|^ml\.g|^eais\."#
	plain: #"^ecs\.[a-z][a-z0-9-]*\.[a-z0-9.-]+$"#

	// Other names of ACS GPU models.
	aliases: {GN8IS: "L20", GX8SF: "L20X"}

	// Models that only ACS pods are known by.
	models: ["GU8TF", "GU8TEF", "L20X", "P16EN", "G49E", "G59"]

	series: [
		{prefix: "ecs.ebmgn6e", model: "V100", sizes: {".24xlarge": 8}},
		{prefix: "ecs.ebmgn6i", model: "T4", sizes: {".24xlarge": 4}},
		{prefix: "ecs.ebmgn6v", model: "V100", sizes: {".24xlarge": 8}},
		{prefix: "ecs.ebmgn7", model: "A100", sizes: {".26xlarge": 8}},
		{prefix: "ecs.ebmgn7e", model: "A100", sizes: {".32xlarge": 8}},
		{prefix: "ecs.ebmgn7ex", sizes: {".32xlarge": 8}},
		{prefix: "ecs.ebmgn7i", model: "A10", sizes: {".32xlarge": 4}},
		{prefix: "ecs.ebmgn7ix", sizes: {".32xlarge": 8}},
		{prefix: "ecs.ebmgn8ia", model: "L20", sizes: {".64xlarge": 4}},
		{prefix: "ecs.ebmgn8is", model: "L20", sizes: {".32xlarge": 8}},
		{prefix: "ecs.ebmgn8v", sizes: {".48xlarge": 8}},
		{prefix: "ecs.ebmgn9g", sizes: {".64xlarge": 8}},
		{prefix: "ecs.ebmgn9gc", sizes: {".64xlarge": 8}},
		{prefix: "ecs.ebmgn9ge", sizes: {".64xlarge": 8}},
		{prefix: "ecs.gn4", model: "M40", sizes: {"-c4g1.2xlarge": 2, "-c4g1.xlarge": 1, "-c8g1.2xlarge": 1, "-c8g1.4xlarge": 2, ".14xlarge": 2, ".8xlarge": 1}},
		{prefix: "ecs.gn5", model: "P100", sizes: {"-c28g1.14xlarge": 2, "-c28g1.7xlarge": 1, "-c4g1.2xlarge": 2, "-c4g1.xlarge": 1, "-c8g1.14xlarge": 8, "-c8g1.2xlarge": 1, "-c8g1.4xlarge": 2, "-c8g1.8xlarge": 4}},
		{prefix: "ecs.gn5i", model: "P4", sizes: {"-c16g1.4xlarge": 1, "-c16g1.8xlarge": 2, "-c28g1.14xlarge": 2, "-c2g1.large": 1, "-c4g1.xlarge": 1, "-c8g1.2xlarge": 1}},
		{prefix: "ecs.gn6e", model: "V100", sizes: {"-c12g1.12xlarge": 4, "-c12g1.24xlarge": 8, "-c12g1.3xlarge": 1, "-c12g1.6xlarge": 2}},
		{prefix: "ecs.gn6i", model: "T4", sizes: {"-c16g1.4xlarge": 1, "-c24g1.12xlarge": 2, "-c24g1.24xlarge": 4, "-c24g1.6xlarge": 1, "-c40g1.10xlarge": 1, "-c4g1.xlarge": 1, "-c8g1.2xlarge": 1}},
		{prefix: "ecs.gn6v", model: "V100", sizes: {"-c10g1.20xlarge": 8, "-c8g1.16xlarge": 8, "-c8g1.2xlarge": 1, "-c8g1.4xlarge": 2, "-c8g1.8xlarge": 4}},
		{prefix: "ecs.gn7", model: "A100", sizes: {"-c12g1.3xlarge": 1, "-c13g1.13xlarge": 4, "-c13g1.26xlarge": 8}},
		{prefix: "ecs.gn7e", model: "A100", sizes: {"-c16g1.16xlarge": 4, "-c16g1.32xlarge": 8, "-c16g1.4xlarge": 1, "-c16g1.8xlarge": 2}},
		{prefix: "ecs.gn7i", model: "A10", sizes: {"-2x.8xlarge": 2, "-4x.16xlarge": 4, "-4x.8xlarge": 4, "-8x.16xlarge": 8, "-8x.32xlarge": 8, "-c16g1.4xlarge": 1, "-c32g1.16xlarge": 2, "-c32g1.32xlarge": 4, "-c32g1.8xlarge": 1, "-c48g1.12xlarge": 1, "-c56g1.14xlarge": 1, "-c8g1.2xlarge": 1}},
		{prefix: "ecs.gn7s", model: "A30", sizes: {"-c16g1.4xlarge": 1, "-c32g1.16xlarge": 2, "-c32g1.32xlarge": 4, "-c32g1.8xlarge": 1, "-c48g1.12xlarge": 1, "-c56g1.14xlarge": 1, "-c8g1.2xlarge": 1}},
		{prefix: "ecs.gn8is", model: "L20", sizes: {"-2x.8xlarge": 2, "-4x.16xlarge": 4, "-8x.32xlarge": 8, ".2xlarge": 1, ".4xlarge": 1}},
		{prefix: "ecs.gn8v", sizes: {"-2x.12xlarge": 2, "-2x.8xlarge": 2, "-4x.24xlarge": 4, "-4x.8xlarge": 4, "-8x.16xlarge": 8, "-8x.48xlarge": 8, "-tee-8x.16xlarge": 8, "-tee-8x.48xlarge": 8, "-tee.4xlarge": 1, "-tee.6xlarge": 1, ".4xlarge": 1, ".6xlarge": 1}},
		{prefix: "ecs.sccgn6", model: "V100", sizes: {".24xlarge": 8}},
		{prefix: "ecs.sccgn6e", model: "V100", sizes: {".24xlarge": 8}},
		{prefix: "ecs.sccgn6ne", model: "V100", sizes: {".24xlarge": 8}},
		{prefix: "ecs.sccgn7ex", sizes: {".32xlarge": 8}},
		{prefix: "ecs.sgn7i", model: "A10", sizes: {"-vws-m2.xlarge": "1/12", "-vws-m2s.xlarge": "1/12", "-vws-m4.2xlarge": "1/6", "-vws-m4s.2xlarge": "1/6", "-vws-m8.4xlarge": "1/3", "-vws-m8s.4xlarge": "1/3"}},
		{prefix: "ecs.vgn5i", model: "P4", sizes: {"-m1.large": "1/8", "-m2.xlarge": "1/4", "-m4.2xlarge": "1/2", "-m8.4xlarge": 1}},
		{prefix: "ecs.vgn6i", model: "T4", sizes: {"-m16-vws.5xlarge": 1, "-m4-vws.xlarge": "1/4", "-m4.xlarge": "1/4", "-m8-vws.2xlarge": "1/2", "-m8.2xlarge": "1/2"}},
		{prefix: "ecs.vgn7i", model: "A10", sizes: {"-vws-m12.3xlarge": "1/2", "-vws-m24.7xlarge": 1, "-vws-m4.xlarge": "1/6", "-vws-m8.2xlarge": "1/3"}},
	]
}
