// The config file, .caplint.yaml. Its paths are relative to its folder.
package config

import "list"

types: "caplint.Config": #Config

#Config: {
	// What quotas total, whichever files are being checked. This file's folder if absent.
	paths?: #Paths
	// What is neither checked nor counted.
	exclude?: #Paths
	// Ceilings on accelerators.
	quotas?: [...#Quota]
	// A severity for each rule that should not have its own.
	rules?: [string]: "error" | "warning" | "note" | "off"
	// Rules that a comment in a template cannot waive.
	locked?: [...string]
	// Hardware newer than this release, to be accepted and counted.
	instanceTypes?: [string]: {
		gpus!:  number & >=0 & <=100000
		model?: string
		unit?:  #Unit
	}
	// The deployments of templates. Each entry that matches a template is one.
	parameters?: [...{
		paths?: #Some
		file?:  string
		// Where the template does not say.
		region?: #Region
	}]
	// Folders of your own Rego.
	policies?: #Paths
	// Folders of your own CUE.
	schemas?: #Paths
	// What your rules see as data.config.
	data?: {...}
	// Each of these turns on a ready-made rule.
	limits?: {
		instanceTypes?: [...string]
		models?: [...string]
		regions?: [...#Region]
		reservationDays?: number & >=0
		prepaidMonths?:   number & >=0
		spotPrice?:       number & >=0
		gpuHours?:        number & >=0
		// Where best-effort QoS is forbidden.
		guaranteedPaths?: #Paths
	}
	waivers?: [...{
		rule!:   string
		paths?:  #Some
		reason!: string & =~#"\S"# @says("a few words on why")
		// The last day on which it holds, in UTC.
		expires?: _ @time()
	}]
	// The file of findings that are accepted for now.
	baseline?: string
}

#Quota: {
	name?: string
	// The most that may be taken.
	max!: number & >=0 & <=1000000000
	// What is counted. GPUs if absent.
	unit?: #Unit
	// What the ceiling is for. The whole project if absent.
	per?:    "resource" | "file" | "project"
	cloud?:  "alibaba" | "aws" | "gcp"
	model?:  string
	region?: #Region
	paths?:  #Some
}

#Unit: "gpu" | "tpu" | "trainium" | "inferentia"
#Paths: [...string]

// An empty list would read as no files, and mean all.
#Some: [...string] & list.MinItems(1)

#Region: string & =~"^[A-Za-z0-9-]+$" @says("one region's name, such as us-east-1")
