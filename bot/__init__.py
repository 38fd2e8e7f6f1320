"""fearbot: fear, terror and insanity for Warhammer Fantasy Roleplay, on Discord."""
