package capacity

import (
	"regexp"
	"strings"
)

// Unit is a kind of accelerator.
type Unit string

// The units.
const (
	GPU        Unit = "gpu"
	TPU        Unit = "tpu"
	Trainium   Unit = "trainium"
	Inferentia Unit = "inferentia"
)

// Units lists every unit.
var Units = []Unit{GPU, TPU, Trainium, Inferentia}

// Plural names the unit in a message.
func (u Unit) Plural() string {
	return map[Unit]string{GPU: "GPUs", TPU: "TPU chips", Trainium: "Trainium chips", Inferentia: "Inferentia chips"}[u]
}

// Count gives an amount with its unit: "8 GPUs".
func (u Unit) Count(b Bounds) string {
	switch {
	case b.Low == 0 && b.High == Unlimited:
		return "an unknown number of " + u.Plural()
	case b.Low == One && (b.Exact() || b.High == Unlimited):
		return b.String() + " " + strings.TrimSuffix(u.Plural(), "s")
	}
	return b.String() + " " + u.Plural()
}

// Model is a chip under its one name across clouds. The zero Model is an unknown one.
type Model struct {
	Name   string // "H100"
	Memory string // "80GB", if known
}

var modelForm = regexp.MustCompile(`^(?:NVIDIA )?(?:TESLA )?(.*?)(?: MEGA)?(?: (\d+) ?GB?)?(?: VWS)?(?: \(.*\))?$`)

// ParseModel reads a model as a cloud or a person writes it: "H100", "nvidia-h100-80gb".
func ParseModel(written string) Model {
	spaced := strings.NewReplacer("-", " ", "_", " ").Replace(strings.ToUpper(written))
	parts := modelForm.FindStringSubmatch(strings.Join(strings.Fields(spaced), " "))
	model := Model{Name: parts[1]}
	if parts[2] != "" {
		model.Memory = parts[2] + "GB"
	}
	return model
}

// certainty is an answer that may be in doubt.
type certainty uint8

const (
	no certainty = iota
	maybe
	yes
)

func (m Model) is(wanted Model) certainty {
	switch {
	case wanted.Name == "":
		return yes
	case m.Name == "":
		return maybe
	case !strings.EqualFold(m.Name, wanted.Name):
		return no
	case wanted.Memory == "" || wanted.Memory == m.Memory:
		return yes
	case m.Memory == "":
		return maybe
	}
	return no
}

// Hardware is the accelerators of one machine.
type Hardware struct {
	Unit  Unit // "" if it has none or, with Unlisted, may have any
	Model Model
	Count Amount
	// Unlisted says that the count is unknown.
	Unlisted bool
}

// String describes the hardware: "8 GPUs (H100 80GB)".
func (h Hardware) String() string {
	switch {
	case h.Unlisted:
		return "not in the catalog"
	case h.Unit == "":
		return "no accelerators"
	}
	return strings.TrimSuffix(h.Unit.Count(Bounds{h.Count, h.Count})+" ("+strings.TrimSpace(h.Model.Name+" "+h.Model.Memory)+")", " ()")
}
