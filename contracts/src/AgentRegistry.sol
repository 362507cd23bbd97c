// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {ERC721} from "@openzeppelin/contracts/token/ERC721/ERC721.sol";
import {EIP712} from "@openzeppelin/contracts/utils/cryptography/EIP712.sol";
import {IERC6551Registry} from "erc6551/interfaces/IERC6551Registry.sol";
import {IAgentRegistry} from "./interfaces/IAgentRegistry.sol";
import {ICommittees} from "./interfaces/ICommittees.sol";
import {Labels} from "./libraries/Labels.sol";
import {RegistrationFile} from "./RegistrationFile.sol";
import {Agents} from "./registry/Agents.sol";
import {Consents} from "./registry/Consents.sol";
import {Identities} from "./registry/Identities.sol";

/// @title Mints agents, and keeps their names, definitions and committees
contract AgentRegistry is Consents, Identities {
    struct Profile {
        string label;
        bytes32 definitionHash;
        string description;
    }

    /// @inheritdoc IAgentRegistry
    ICommittees public immutable committees;

    /// @notice Renders the URI of an agent that has not set its own.
    RegistrationFile public immutable registrationFile;

    /// @notice Whether anyone may mint.
    bool public immutable isOpen;

    /// @inheritdoc IAgentRegistry
    string public parentName;

    /// @notice Who may mint when the registry is not open. Fixed at deployment.
    mapping(address account => bool) public isRegistrar;

    /// @inheritdoc IAgentRegistry
    mapping(string label => uint256 agentId) public agentIdOf;

    mapping(uint256 agentId => Profile) private _profiles;

    /// @param registrars Who may mint. With none, anyone may.
    constructor(
        string memory parentName_,
        address[] memory registrars,
        ICommittees committees_,
        IERC6551Registry accountRegistry_,
        address accountImplementation_,
        RegistrationFile registrationFile_
    ) ERC721("Quorate Agent", "AGENT") EIP712("Quorate", "1") Agents(accountRegistry_, accountImplementation_) {
        parentName = parentName_;
        committees = committees_;
        registrationFile = registrationFile_;
        isOpen = registrars.length == 0;
        for (uint256 i; i < registrars.length; ++i) {
            isRegistrar[registrars[i]] = true;
        }
    }

    /// @inheritdoc IAgentRegistry
    function mint(MintParams calldata params) external returns (uint256 agentId) {
        _requireRegistrar();
        string calldata label = params.label;
        require(Labels.isValid(bytes(label)), InvalidLabel(label));
        require(agentIdOf[label] == 0, LabelTaken(label, agentIdOf[label]));

        agentId = _create(params.owner, _admit(params));
        agentIdOf[label] = agentId;
        Profile storage profile = _profiles[agentId];
        profile.label = label;
        profile.definitionHash = params.definitionHash;
        if (bytes(params.description).length != 0) profile.description = params.description;

        emit AgentMinted(
            agentId, params.owner, label, params.role, params.definitionHash, params.committeeId, params.speaksFor
        );
        _announce(agentId, "", params.owner);
    }

    /// @inheritdoc IAgentRegistry
    function setDefinition(uint256 agentId, bytes32 hash) external {
        State storage state = _owned(agentId);
        require(state.role != Role.Human, AgentIsHuman(agentId));
        require(hash != 0, DefinitionRequired(agentId));
        _profiles[agentId].definitionHash = hash;
        state.needsDefinition = false;
        emit DefinitionSet(agentId, hash, ++state.epoch);
    }

    /// @inheritdoc IAgentRegistry
    function publishDefinition(uint256 agentId, bytes calldata body) external {
        _owned(agentId);
        bytes32 hash = _profiles[agentId].definitionHash;
        require(keccak256(body) == hash, DefinitionMismatch(hash, keccak256(body)));
        emit DefinitionPublished(agentId, hash, body);
    }

    /// @inheritdoc IAgentRegistry
    function setCommittee(uint256 agentId, uint32 committeeId) external {
        State storage state = _owned(agentId);
        require(state.role != Role.Human, AgentIsHuman(agentId));
        _requireCommittee(committeeId);
        state.committeeId = committeeId;
        emit CommitteeSet(agentId, committeeId, ++state.epoch);
    }

    /// @inheritdoc IAgentRegistry
    function setDescription(uint256 agentId, string calldata description) external {
        _owned(agentId);
        _profiles[agentId].description = description;
        emit DescriptionSet(agentId, description);
    }

    /// @inheritdoc IAgentRegistry
    function pause(uint256 agentId) external {
        _owned(agentId).paused = true;
        emit Paused(agentId);
    }

    /// @inheritdoc IAgentRegistry
    function resume(uint256 agentId) external {
        State storage state = _owned(agentId);
        require(!state.needsDefinition, DefinitionRequired(agentId));
        state.paused = false;
        emit Resumed(agentId);
    }

    /// @inheritdoc IAgentRegistry
    function getAgent(uint256 agentId) external view returns (Agent memory agent) {
        State storage state = _stateOf(agentId);
        Profile storage profile = _profiles[agentId];
        agent.owner = _ownerOf(agentId);
        agent.account = accountOf(agentId);
        agent.label = profile.label;
        agent.role = state.role;
        agent.definitionHash = profile.definitionHash;
        agent.committeeId = state.committeeId;
        agent.epoch = state.epoch;
        agent.transfers = state.transfers;
        agent.paused = _isPaused(state);
        agent.description = profile.description;
        agent.speaksFor = state.speaksFor;
    }

    /// @notice The agent's ERC-8004 registration file: the one that it set, or else one derived on chain.
    function tokenURI(uint256 agentId) public view override returns (string memory uri) {
        _requireOwned(agentId);
        uri = _uris[agentId];
        if (bytes(uri).length == 0) uri = registrationFile.uriOf(this, agentId);
    }

    function _update(address to, uint256 agentId, address auth)
        internal
        override(Agents, Identities)
        returns (address from)
    {
        from = super._update(to, agentId, auth);
        // The seller's definition names the seller's readers, so it ends with the transfer.
        if (from != address(0)) delete _profiles[agentId].definitionHash;
    }

    function _requireRegistrar() internal view override {
        require(isOpen || isRegistrar[msg.sender], NotRegistrar(msg.sender));
    }

    /// @dev Checks what the role needs, and gives the new agent's state.
    function _admit(MintParams calldata params) private returns (State memory state) {
        uint256 agentId = totalAgents + 1;
        state.role = params.role;
        state.committeeId = params.committeeId;

        if (state.role == Role.Human) {
            require(params.definitionHash == 0 && state.committeeId == 0, AgentIsHuman(agentId));
        } else {
            require(params.definitionHash != 0, DefinitionRequired(agentId));
            _requireCommittee(state.committeeId);
        }

        if (state.role == Role.Clone) {
            state.consentEpoch = _takeConsent(params);
            // It is a minted ID, so it fits.
            state.speaksFor = uint64(params.speaksFor);
        } else {
            require(params.speaksFor == 0, NotClone(agentId));
        }
    }

    function _requireCommittee(uint32 committeeId) private view {
        require(committeeId != 0 && committeeId <= committees.totalCommittees(), UnknownCommittee(committeeId));
    }
}
