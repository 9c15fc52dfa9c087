# METADATA
# title: Give a disk a level and size that its category has
# description: |
#   An ESSD of level PL2 has at least 461 GiB, and one of PL3 at least 1,261. Efficiency and SSD
#   disks have at most 32,768 GiB. A level on any disk but an ESSD is ignored, which is a warning.
# custom:
#   id: disk-category
#   severity: error
#   types: [ALIYUN::EHPC::Queue, ALIYUN::EHPC::AutoScaleConfig, ALIYUN::EHPC::ClusterV2]
#   keys: [SystemDisk, SystemDiskLevel, DataDiskPerformanceLevel]
package builtin.disk_category

# Each disk, with the names of its category, level and size.
disks contains [["ComputeNodes", i, "SystemDisk"], node.SystemDisk, ["Category", "Level", "Size"]] if some i, node in input.properties.ComputeNodes

disks contains [["Queues", i, "ComputeNodes", j, "SystemDisk"], node.SystemDisk, ["Category", "Level", "Size"]] if {
	some j, node in input.properties.Queues[i].ComputeNodes
}

disks contains [["Queues", i], queue, ["SystemDiskCategory", "SystemDiskLevel", "SystemDiskSize"]] if some i, queue in input.properties.Queues

disks contains [["Queues", i, "DataDisks", j], disk, ["DataDiskCategory", "DataDiskPerformanceLevel", "DataDiskSize"]] if {
	some j, disk in input.properties.Queues[i].DataDisks
}

deny contains {"message": message, "path": array.concat(path, [size])} if {
	some [path, disk, [category, level, size]] in disks
	disk[category] == "cloud_essd"
	least := {"PL2": 461, "PL3": 1261}[disk[level]]
	disk[size] < least
	message := sprintf("an ESSD of level %s has at least %d GiB, not %v", [disk[level], least, disk[size]])
}

deny contains {"message": message, "path": array.concat(path, [size])} if {
	some [path, disk, [category, _, size]] in disks
	disk[category] in {"cloud_efficiency", "cloud_ssd"}
	disk[size] > 32768
	message := sprintf("a %s disk has at most 32768 GiB, not %v", [disk[category], disk[size]])
}

warn contains {"message": message, "path": array.concat(path, [level])} if {
	some [path, disk, [category, level, _]] in disks
	disk[level]
	kind := object.get(disk, category, {"SystemDiskCategory": "cloud_efficiency", "Category": null, "DataDiskCategory": null}[category])
	kind in {"cloud_efficiency", "cloud_ssd", "cloud"}
	message := sprintf("{field:%s} is for cloud_essd disks, and this one is %s", [level, kind])
}
