package document_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"procreason/ingest/document"
	"procreason/ingest/process"
)

// linesOf spells a process's structure much as a process file does.
func linesOf(p process.Process) string {
	var lines []string
	for _, s := range p.Statements {
		aspect := [...]string{"needs", "makes", "changes", "moves", "rate", "causes", "law"}[s.Aspect]
		line := fmt.Sprintf("%s %s", aspect, s.Thing)
		for _, part := range [][2]string{{" from ", s.From}, {" to ", s.To}} {
			if part[1] != "" {
				line += part[0] + part[1]
			}
		}
		if s.Sign < 0 {
			line += " (less)"
		}
		lines = append(lines, line)
	}
	for name, items := range map[string][]string{"kind of": p.KindOf, "also": p.Aliases, "stages": slices.Concat(p.Stages...)} {
		if len(items) > 0 {
			lines = append(lines, name+" "+strings.Join(items, ", "))
		}
	}
	slices.Sort(lines)
	return strings.Join(lines, "; ")
}

func TestASentenceStatesStructure(t *testing.T) {
	for line := range strings.Lines(strings.TrimSpace(statedStructure)) {
		parts := strings.Split(line, "|")
		name, text, want := strings.TrimSpace(parts[0]), strings.TrimSpace(parts[1]), strings.TrimSpace(parts[2])
		names, err := document.NewNames(t.Context(), map[string]string{name: name})
		if err != nil {
			t.Fatal(err)
		}
		said := names.Read(document.Excerpt{Text: text})
		if at := slices.IndexFunc(said, func(p process.Process) bool { return p.Name == name }); at < 0 {
			t.Errorf("%s\nsays nothing of %s", text, name)
		} else if got := linesOf(said[at]); got != want {
			t.Errorf("%s\n got: %s\nwant: %s", text, got, want)
		}
	}
}

// statedStructure has a process, a sentence and what it states on each line.
const statedStructure = `
condensation | Condensation forms clouds, fog and dew. | makes clouds; makes dew; makes fog
rusting | Rusting needs oxygen and water. | needs oxygen; needs water
rusting | Oxygen and water are needed for rusting. | needs oxygen; needs water
rusting | Salt speeds up rusting. | rate salt
rusting | A coat of paint prevents rusting. | rate coat of paint (less)
rusting | Rusting is faster in salty air. | rate salty air
rusting | Rusting happens more slowly at low temperatures. | rate temperatures
rusting | Rusting is a chemical change. | kind of chemical change
rusting | Rusting is a type of oxidation. | kind of oxidation
rusting | Rusting cannot happen without water. | needs water
combustion | Combustion, also called burning, releases heat and light. | also burning; makes heat; makes light
combustion | The products of combustion are carbon dioxide and water. | makes carbon dioxide; makes water
combustion | Soot is produced by combustion. | makes soot
combustion | Soot is a product of combustion. | makes soot
melting | Melting is the change from a solid to a liquid. | changes solid to liquid; makes liquid
melting | Melting happens when a solid turns into a liquid. | changes solid to liquid; makes liquid
freezing | During freezing, water changes from a liquid to a solid. | changes water from liquid to solid; makes solid
freezing | Freezing turns water into ice. | changes water to ice; makes ice
condensation | Condensation is the process in which water vapor cools and becomes liquid water. | changes water vapor to liquid water; makes liquid water
fermentation | Yeast turns sugar into alcohol by fermentation. | changes sugar to alcohol; makes alcohol
fermentation | In fermentation, sugar is converted into alcohol and carbon dioxide. | changes sugar to alcohol and carbon dioxide; makes alcohol; makes carbon dioxide
fermentation | The warmer the dough is, the faster fermentation goes. | law temperature of dough to fermentation
photosynthesis | Photosynthesis is the process by which plants use sunlight, water and carbon dioxide to make glucose and oxygen. | makes glucose; makes oxygen; needs carbon dioxide; needs sunlight; needs water
photosynthesis | Plants make their own food through a process called photosynthesis. | makes food
photosynthesis | The rate of photosynthesis increases with light intensity. | rate light intensity
transpiration | Transpiration moves water from the roots to the leaves. | moves water from roots to leaves
osmosis | Osmosis is the movement of water from a weak solution to a strong solution. | moves water from weak solution to strong solution
deforestation | Deforestation leads to soil erosion and floods. | causes floods; causes soil erosion
vaccination | Vaccination prevents disease. | causes disease (less)
erosion | Erosion is caused by wind, water and ice. | law ice to erosion; law water to erosion; law wind to erosion
condensation | Water vapor condenses into droplets. | changes water vapor to droplets; makes droplets
rusting | Rusting is a slow chemical reaction that turns iron into iron oxide. | changes iron to iron oxide; kind of chemical reaction; makes iron oxide
frog life cycle | The frog life cycle has three stages: egg, tadpole and adult. | stages egg, tadpole, adult
erosion | Landslides are caused by erosion. | causes landslides
evaporation | Evaporation causes cooling. | causes cooling
evaporation | Wind speeds up evaporation, while humid air slows it down. | rate humid air (less); rate wind
respiration | Respiration uses oxygen and releases carbon dioxide. | makes carbon dioxide; needs oxygen
respiration | Respiration uses oxygen and plants release it. | needs oxygen
mitosis | The stages of mitosis are prophase, metaphase, anaphase, and telophase. | stages prophase, metaphase, anaphase, telophase
mitosis | Mitosis is divided into four phases: prophase, metaphase, anaphase and telophase. | stages prophase, metaphase, anaphase, telophase
metamorphosis | There are three stages in metamorphosis: egg, nymph and adult. | stages egg, nymph, adult
mitosis | Mitosis has four phases: prophase and metaphase. |
fermentation | Fermentation does not need oxygen. |
fermentation | Fermentation needs no oxygen. |
fermentation | Fermentation may produce acid. |
fermentation | Some people think that fermentation needs oxygen. |
fermentation | If fermentation produces gas, the lid pops. |
melting | Melting causes the ice to crack. |
melting | Melting makes the road slippery. |
melting | The melting of glaciers causes floods. |
melting | Melting produces these effects. |
erosion | Erosion control requires money. |
erosion | Wind does not speed up erosion. |
erosion | Grass that prevents erosion needs water. |
`
