package ros

types: "ALIYUN::ACS::VirtualCapacityReservation": #Reservation

#Reservation: {
	// The pay-as-you-go pods to reserve.
	PodPostpaidSpec?: {
		// CPU cores in each pod.
		CpuCore?: int & >=1 @hardware()
		// Memory in each pod, in GiB.
		MemGib?: int & >=1 @hardware()
		// How many pods. One if absent.
		Replicas?: int & >=1 @hardware()
		// The GPUs of each pod.
		GpuQuantityConfigs?: {
			// The GPU's architecture.
			Arch?: string
			// Whether the pods may be preempted (best-effort) or not (default).
			ComputeQos?: "default" | "best-effort"
			// The GPU model, such as GU8TF or L20. Alibaba publishes no full list.
			GpuModel?: string @hardware()
			// GPUs in each pod.
			GpuQuantity?: int & >=1 @hardware()
		}
	}
}
