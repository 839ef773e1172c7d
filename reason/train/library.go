package train

import (
	"slices"
	"strings"

	"procreason/ingest/knowledge/library"
	"procreason/ingest/process"
)

// teachingTopics names the topics in which every sentence has all its roles marked. Models learn only from these,
// so the library can grow without moving the parser, and with it every model that reads a parse.
const teachingTopics = `
animal-activities animal-development animal-life-cycles astronomy atoms-and-bonding behavior-and-adaptation body-functions
body-systems cell-chemistry-and-signaling cell-energy-and-transport changes-of-state chemical-reactions conservation-and-resources
ecology-interactions electricity electromagnetism energy-conversions everyday-actions evolution farming-and-wildlife-management
forces-and-motion gases-and-thermodynamics genetics-and-biotechnology geology heat-and-energy industrial-chemistry
life-processes-and-cell-division mechanics-quantities mechanisms-of-evolution meteorology microbes-and-immunity modern-physics
molecular-genetics nerves-and-muscles nutrient-cycles organic-chemistry plant-growth-and-structure plants plates-and-oceans
pollution-and-human-impact properties-of-matter radiation-and-optics rocks-and-fossils science-skills solutions-and-equilibria
space water-cycle-and-weather waves-sound-and-light weathering-and-erosion`

func teachingLibrary() ([]library.Topic, error) {
	topics, err := library.Builtin()
	names := strings.Fields(teachingTopics)
	return slices.DeleteFunc(topics, func(t library.Topic) bool { return !slices.Contains(names, strings.TrimSuffix(t.Name, ".txt")) }), err
}

func libraryProcesses() ([]process.Process, error) {
	topics, err := teachingLibrary()
	var processes []process.Process
	for _, topic := range topics {
		processes = append(processes, topic.Processes...)
	}
	return processes, err
}
