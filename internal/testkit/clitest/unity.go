package clitest

import "fmt"

// UnityProject returns the paths and the texts of Assets/Puff.prefab, and of its material, which has a colour such as "r: 1, g: 0, b: 0".
func UnityProject(color string) []string {
	const (
		header = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"
		guid   = "0123456789abcdef0123456789abcdef"
		prefab = `--- !u!1 &1
GameObject:
  m_Name: Puff
--- !u!4 &2
Transform:
  m_GameObject: {fileID: 1}
  m_Father: {fileID: 0}
--- !u!198 &3
ParticleSystem:
  m_GameObject: {fileID: 1}
  looping: 0
  lengthInSec: 0.1
  InitialModule: {startLifetime: {scalar: 0.3}}
  EmissionModule: {m_Bursts: [{countCurve: 1}]}
--- !u!199 &4
ParticleSystemRenderer:
  m_GameObject: {fileID: 1}
  m_Materials: [{fileID: 2100000, guid: ` + guid + `, type: 2}]
`
		material = `--- !u!21 &2100000
Material:
  m_Shader: {fileID: 203, guid: 0000000000000000f000000000000000}
  m_SavedProperties: {m_Colors: [{_TintColor: {%s, a: 1}}]}
`
	)
	return []string{
		"Assets/Art/Puff.mat", header + fmt.Sprintf(material, color),
		"Assets/Art/Puff.mat.meta", "fileFormatVersion: 2\nguid: " + guid + "\n",
		"Assets/Puff.prefab", header + prefab,
	}
}
