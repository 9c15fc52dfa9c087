package sagemaker

import (
	"list"
	"strings"
)

types: "sagemaker.ReservedCapacityOffering":            #ReservedCapacityOffering
types: "sagemaker.TrainingPlanOffering":                #TrainingPlanOffering
types: "sagemaker.SearchTrainingPlanOfferingsRequest":  #SearchRequest
types: "sagemaker.SearchTrainingPlanOfferingsResponse": #SearchResponse
types: "sagemaker.CreateTrainingPlanRequest":           #CreatePlanRequest
types: "sagemaker.TrainingPlanSummary":                 #TrainingPlan
types: "sagemaker.ReservedCapacitySummary":             #ReservedCapacitySummary

#ReservedCapacityOffering: {
	#Block

	// The instances in all, those of any UltraServers included.
	InstanceCount!:      int & >=0 & <=256 @hardware()
	ExtensionStartTime?: #Timestamp
	ExtensionEndTime?:   #Timestamp
} @type(sagemaker.ReservedCapacityOffering)

#ReservedCapacitySummary: {
	#Block
	ReservedCapacityArn!: #ReservedCapacityArn
	TotalInstanceCount!:  int & >=0 @hardware()
	Status!:              #Status
	AvailabilityZoneId?:  string
} @type(sagemaker.ReservedCapacitySummary)

#Block: {
	#Duration
	#UltraServers

	// The instance type that is reserved.
	InstanceType!: #ReservedInstanceType
	// Whether whole UltraServers or single instances are reserved.
	ReservedCapacityType?: "UltraServer" | "Instance"                                                        @hardware()
	AvailabilityZone?:     string & strings.MinRunes(1) & strings.MaxRunes(32) & =~#"^[a-z]+\-[0-9a-z\-]+$"# @says("a zone's name, such as us-east-1a")
	StartTime?:            #Timestamp
	EndTime?:              #Timestamp
}

#UltraServers: {
	// The UltraServer type, such as ml.u-p6e-gb200x72.
	UltraServerType?:  string & strings.MinRunes(1) & strings.MaxRunes(64) & =~#"^ml.[a-z0-9\-.]+$"# @hardware() @says("an UltraServer type, such as ml.u-p6e-gb200x72")
	UltraServerCount?: int & >=1                                                                     @hardware()
}

#Duration: {
	// The whole hours that it lasts.
	DurationHours?: int & >=0 & <=87600 @hardware()
	// The minutes beyond the whole hours.
	DurationMinutes?: int & >=0 & <=59
}

#Fee: {
	UpfrontFee?:   string & strings.MaxRunes(256)
	CurrencyCode?: string
}

#TrainingPlanOffering: {
	#Duration
	#Fee
	TrainingPlanOfferingId!:  #OfferingId
	TargetResources!:         #Targets
	RequestedStartTimeAfter?: #Timestamp
	RequestedEndTimeBefore?:  #Timestamp
	ReservedCapacityOfferings?: [...#ReservedCapacityOffering] & list.MaxItems(5)
} @type(sagemaker.TrainingPlanOffering)

#SearchRequest: {
	#UltraServers
	InstanceType?:    #ReservedInstanceType
	InstanceCount?:   int & >=0 & <=256 @hardware()
	StartTimeAfter?:  #Timestamp
	EndTimeBefore?:   #Timestamp
	DurationHours?:   int & >=1 & <=87600 @hardware()
	TargetResources?: #Targets
	// The plan to find extensions for.
	TrainingPlanArn?: string
}

#SearchResponse: {
	// Alternatives, of which one is bought.
	TrainingPlanOfferings!: [...#TrainingPlanOffering]
	TrainingPlanExtensionOfferings?: [...{
		#Fee
		TrainingPlanExtensionOfferingId!: string
		AvailabilityZone?:                string & strings.MaxRunes(256)
		StartDate?:                       #Timestamp
		EndDate?:                         #Timestamp
		DurationHours?:                   int & >=0 & <=4368
	}]
}

#CreatePlanRequest: {
	TrainingPlanName!:                 #PlanName
	TrainingPlanOfferingId!:           #OfferingId
	SpareInstanceCountPerUltraServer?: int & >=0 @hardware()
	Tags?:                             #Tags
}

// A plan as it is listed or described.
#TrainingPlan: {
	#Duration
	#Fee
	TrainingPlanArn!:             #PlanArn
	TrainingPlanName!:            #PlanName
	Status!:                      #Status
	StatusMessage?:               string & strings.MaxRunes(1024)
	StartTime?:                   #Timestamp
	EndTime?:                     #Timestamp
	TotalInstanceCount?:          int & >=0
	AvailableInstanceCount?:      int & >=0
	InUseInstanceCount?:          int & >=0
	UnhealthyInstanceCount?:      int & >=0
	AvailableSpareInstanceCount?: int & >=0
	TotalUltraServerCount?:       int & >=1
	TargetResources?:             #Targets
	ReservedCapacitySummaries?: [...#ReservedCapacitySummary] & list.MaxItems(5)
}

#Timestamp: _                                                         @time()
#Status:    "Pending" | "Active" | "Scheduled" | "Expired" | "Failed" @hardware()
#Targets: [..."training-job" | "hyperpod-cluster" | "endpoint" | "studio-apps"] & list.MinItems(1)
#Tags: [...{Key!: string, Value!: string}] & list.MaxItems(50)

#OfferingId:          string & strings.MinRunes(1) & strings.MaxRunes(256) & =~#"^[a-z0-9\-]+$"# @says("lower-case letters, digits and hyphens")
#PlanName:            string & strings.MinRunes(1) & strings.MaxRunes(64) & #Hyphenated
#Hyphenated:          =~"^[a-zA-Z0-9](-*[a-zA-Z0-9])*$"                                                                                                     @says("letters and digits, with hyphens only between them")
#PlanArn:             string & strings.MinRunes(50) & strings.MaxRunes(2048) & =~#"^arn:aws[a-z\-]*:sagemaker:[a-z0-9\-]*:[0-9]{12}:training-plan/.*$"#     @says("a training plan's ARN")
#ReservedCapacityArn: string & strings.MinRunes(50) & strings.MaxRunes(2048) & =~#"^arn:aws[a-z\-]*:sagemaker:[a-z0-9\-]*:[0-9]{12}:reserved-capacity/.*$"# @says("a reserved capacity's ARN")

#ReservedInstanceType: "ml.p4d.24xlarge" | "ml.p4de.24xlarge" | "ml.p5.4xlarge" | "ml.p5.48xlarge" |
	"ml.p5e.48xlarge" | "ml.p5en.48xlarge" | "ml.p6-b200.48xlarge" | "ml.p6-b300.48xlarge" |
	"ml.p6e-gb200.36xlarge" | "ml.trn1.32xlarge" | "ml.trn2.48xlarge" @hardware() @instanceType()
