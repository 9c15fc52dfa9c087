// From Google's pages on GPU and TPU machine types, and GKE's cluster autoscaler for TPUs before v5p.
package catalog

gcp: {
	families: {gpu: #"^(a\d+x?|g[2-9])-"#, tpu: #"^(ct\d|tpu\d|v\d[a-z]*-\d)"#}
	plain: #"^([a-z][a-z0-9]*-[a-z0-9-]+|custom-.*)$"#

	// What the TPU API and GKE call each generation.
	aliases: {
		V2:                     "TPU v2"
		V3:                     "TPU v3"
		V4:                     "TPU v4"
		"V5LITE POD":           "TPU v5e"
		V5P:                    "TPU v5p"
		V6E:                    "TPU v6e"
		"TPU V4 PODSLICE":      "TPU v4"
		"TPU V5 LITE DEVICE":   "TPU v5e"
		"TPU V5 LITE PODSLICE": "TPU v5e"
		"TPU V5P SLICE":        "TPU v5p"
		"TPU V6E SLICE":        "TPU v6e"
	}

	// Models that are attached to N1 machines.
	models: ["V100", "P100", "T4", "P4"]

	series: [
		{prefix: "a4x-maxgpu-4g-", model: "GB300", sizes: {"metal": 4}},
		{prefix: "a4x-highgpu-", model: "GB200", sizes: {"4g": 4}},
		{prefix: "a4-highgpu-", model: "B200", sizes: {"8g": 8}},
		{prefix: "a3-ultragpu-", model: "H200", sizes: {"8g": 8}},
		{prefix: "a3-megagpu-", model: "H100", memory: "80GB", sizes: {"8g": 8}},
		{prefix: "a3-highgpu-", model: "H100", memory: "80GB", sizes: {"1g": 1, "2g": 2, "4g": 4, "8g": 8}},
		{prefix: "a3-edgegpu-", model: "H100", memory: "80GB", sizes: {"8g": 8}},
		{prefix: "a2-ultragpu-", model: "A100", memory: "80GB", sizes: {"1g": 1, "2g": 2, "4g": 4, "8g": 8}},
		{prefix: "a2-highgpu-", model: "A100", memory: "40GB", sizes: {"1g": 1, "2g": 2, "4g": 4, "8g": 8}},
		{prefix: "a2-megagpu-", model: "A100", memory: "40GB", sizes: {"16g": 16}},
		{prefix: "g4-standard-", model: "RTX PRO 6000", sizes: {"6": "1/8", "12": "1/4", "24": "1/2", "48": 1, "96": 2, "192": 4, "384": 8}},
		{prefix: "g2-standard-", model: "L4", sizes: {"4": 1, "8": 1, "12": 1, "16": 1, "24": 2, "32": 1, "48": 4, "96": 8}},
		{prefix: "ct3-hightpu-", model: "TPU v3", unit: "tpu", sizes: {"4t": 4}},
		{prefix: "ct3p-hightpu-", model: "TPU v3", unit: "tpu", sizes: {"4t": 4}},
		{prefix: "ct4p-hightpu-", model: "TPU v4", unit: "tpu", sizes: {"4t": 4}},
		{prefix: "ct5l-hightpu-", model: "TPU v5e", unit: "tpu", sizes: {"1t": 1, "4t": 4, "8t": 8}},
		{prefix: "ct5lp-hightpu-", model: "TPU v5e", unit: "tpu", sizes: {"1t": 1, "4t": 4, "8t": 8}},
		{prefix: "ct5p-hightpu-", model: "TPU v5p", unit: "tpu", sizes: {"4t": 4}},
		{prefix: "ct6e-standard-", model: "TPU v6e", unit: "tpu", sizes: {"1t": 1, "4t": 4, "8t": 8}},
		{prefix: "tpu7x-standard-", model: "TPU7x", unit: "tpu", sizes: {"1t": 1, "4t": 4}},

		// The slices of TPU VMs are named for their cores, of which a chip has two, except in v5e and v6e.
		{prefix: "v2-", model: "TPU v2", unit: "tpu", sizes: {"8": 4, "32": 16, "128": 64, "256": 128, "512": 256}},
		{prefix: "v3-", model: "TPU v3", unit: "tpu", sizes: {"8": 4, "32": 16, "64": 32, "128": 64, "256": 128, "512": 256, "1024": 512, "2048": 1024}},
		{prefix: "v4-", model: "TPU v4", unit: "tpu", sizes: {"8": 4, "16": 8, "32": 16, "64": 32, "128": 64, "256": 128, "512": 256, "1024": 512, "2048": 1024, "4096": 2048}},
		{prefix: "v5p-", model: "TPU v5p", unit: "tpu", sizes: {"8": 4, "16": 8, "32": 16, "64": 32, "128": 64, "256": 128, "512": 256, "1024": 512, "2048": 1024, "4096": 2048}},
		{prefix: "v5litepod-", model: "TPU v5e", unit: "tpu", sizes: {"1": 1, "4": 4, "8": 8, "16": 16, "32": 32, "64": 64, "128": 128, "256": 256}},
		{prefix: "v6e-", model: "TPU v6e", unit: "tpu", sizes: {"1": 1, "4": 4, "8": 8, "16": 16, "32": 32, "64": 64, "128": 128, "256": 256}},
	]
}
