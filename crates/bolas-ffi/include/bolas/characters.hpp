// Characters and bone chains. Include bolas.hpp, not this.

#ifndef BOLAS_CHARACTERS_HPP
#define BOLAS_CHARACTERS_HPP

#include "glue.hpp"

namespace bolas {

class Character : public detail::Builder<Character, BolasCharacterDef, bolas_character_def_init> {
public:
    // A parent of -1 is none.
    template <class Pose = std::initializer_list<Placement>>
    Character(std::vector<int32_t> parents, const Pose &pose) : parents_(std::move(parents)) {
        for (const auto &bone : pose) pose_.push_back(*Placement(bone).get());
    }

    BOLAS_CHARACTER_SETTERS

    BolasCharacterDef def() const {
        BolasCharacterDef whole = def_;
        detail::point_at(parents_, whole.parents, whole.parent_count);
        detail::point_at(pose_, whole.pose, whole.pose_count);
        return whole;
    }

private:
    std::vector<int32_t> parents_;
    std::vector<BolasPlacement> pose_;
};

class BoneChain : public detail::Builder<BoneChain, BolasBoneChainDef, bolas_bone_chain_def_init> {
public:
    explicit BoneChain(std::initializer_list<uint32_t> bones = {}) : roots_(bones) {}

    BOLAS_BONE_CHAIN_SETTERS

    BoneChain &roots(std::vector<uint32_t> bones) { return set(roots_, bones); }
    // Each of these varies evenly from root to tip.
    BoneChain &stiffness(std::vector<float> hertz) { return set(stiffness_, hertz); }
    BoneChain &damping_ratio(std::vector<float> ratios) { return set(damping_ratio_, ratios); }
    BoneChain &angle_limit(std::vector<float> degrees) { return set(angle_limit_, degrees); }
    BoneChain &radius(std::vector<float> radii) { return set(radius_, radii); }

    BolasBoneChainDef def() const {
        BolasBoneChainDef whole = def_;
        detail::point_at(roots_, whole.roots, whole.root_count);
        detail::point_at(stiffness_, whole.stiffness, whole.stiffness_count);
        detail::point_at(damping_ratio_, whole.damping_ratio, whole.damping_ratio_count);
        detail::point_at(angle_limit_, whole.angle_limit, whole.angle_limit_count);
        detail::point_at(radius_, whole.radius, whole.radius_count);
        return whole;
    }

private:
    template <class List> BoneChain &set(List &own, List &given) {
        own.swap(given);
        return *this;
    }

    std::vector<uint32_t> roots_;
    std::vector<float> stiffness_, damping_ratio_, angle_limit_, radius_;
};

// A character in its world, which must outlast it. If the character is gone, each call says so.
class CharacterView {
public:
    CharacterView(const BolasWorld *world, BolasCharacterId id) : world_(world), id_(id) {}

    Result<BolasCharacterState> state() const {
        return detail::record<BolasCharacterState>(bolas_character_state, world_, id_);
    }
    Result<> rotations(std::vector<BolasQuat> &out, float weight = 1) const {
        return detail::list(out, bolas_character_rotations, world_, id_, weight);
    }
    Result<> placements(std::vector<BolasPlacement> &out, float weight = 1) const {
        return detail::list(out, bolas_character_placements, world_, id_, weight);
    }
    Result<> ropes(std::vector<BolasRopeId> &out) const {
        return detail::list(out, bolas_character_ropes, world_, id_);
    }
    Result<> cloths(std::vector<BolasClothId> &out) const {
        return detail::list(out, bolas_character_cloths, world_, id_);
    }

private:
    const BolasWorld *world_;
    BolasCharacterId id_;
};

} // namespace bolas

#endif
