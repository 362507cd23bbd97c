// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IAgentRegistry} from "./interfaces/IAgentRegistry.sol";
import {ISourceGrants} from "./interfaces/ISourceGrants.sol";
import {Labels} from "./libraries/Labels.sol";

/// @title Consent to read a source, and its end
contract SourceGrants is ISourceGrants {
    struct Stored {
        uint256 agentId;
        address owner;
        uint32 transfers;
        bool revoked;
        string sourceId;
        Terms terms;
    }

    /// @dev What one source ID means to one agent.
    struct Source {
        address owner;
        bool listed;
        mapping(address owner => uint256 grantId) latest;
    }

    /// @dev Only the agent's owner can lengthen `ids`.
    struct Sources {
        string[] ids;
        mapping(string sourceId => Source) byId;
    }

    /// @dev Nodes read both whenever they check a grant, so a source's owner must not be able to bloat them.
    uint256 private constant MAX_PURPOSE_LENGTH = 256;
    uint256 private constant MAX_ASKERS = 64;

    /// @notice Where agents are looked up.
    IAgentRegistry public immutable registry;

    /// @inheritdoc ISourceGrants
    uint256 public totalGrants;

    mapping(uint256 grantId => Stored) private _grants;
    mapping(address owner => uint256[] grantIds) private _madeBy;

    /// @dev Keyed by the number of transfers, so each transfer starts from nothing.
    mapping(uint256 agentId => mapping(uint32 transfers => Sources)) private _sources;

    constructor(IAgentRegistry registry_) {
        registry = registry_;
    }

    /// @inheritdoc ISourceGrants
    function accept(uint256 agentId, string calldata sourceId, address owner) external {
        Sources storage sources = _sources[agentId][_transfersOf(agentId)];
        require(msg.sender == registry.ownerOf(agentId), IAgentRegistry.NotOwner(agentId, msg.sender));
        _accept(sources, agentId, sourceId, owner);
    }

    /// @inheritdoc ISourceGrants
    function grant(uint256 agentId, string calldata sourceId, Terms calldata terms) external returns (uint256 grantId) {
        _requireValid(terms);
        uint32 transfers = _transfersOf(agentId);
        Source storage source = _sources[agentId][transfers].byId[sourceId];
        if (source.owner == address(0) && msg.sender == registry.ownerOf(agentId)) {
            _accept(_sources[agentId][transfers], agentId, sourceId, msg.sender);
        }
        require(source.owner == msg.sender, SourceNotAccepted(agentId, sourceId, msg.sender));

        grantId = source.latest[msg.sender];
        if (grantId != 0 && !_grants[grantId].revoked) {
            _grants[grantId].terms = terms;
            emit Renewed(agentId, grantId, terms);
            return grantId;
        }

        grantId = ++totalGrants;
        source.latest[msg.sender] = grantId;
        _madeBy[msg.sender].push(grantId);
        Stored storage stored = _grants[grantId];
        (stored.agentId, stored.owner, stored.transfers) = (agentId, msg.sender, transfers);
        stored.sourceId = sourceId;
        stored.terms = terms;
        emit Granted(agentId, grantId, msg.sender, sourceId, terms);
    }

    /// @inheritdoc ISourceGrants
    function revoke(uint256 grantId) external {
        Stored storage stored = _grants[grantId];
        Status status = _statusOf(stored);
        require(status != Status.Unknown, UnknownGrant(grantId));
        require(msg.sender == stored.owner, NotSourceOwner(grantId, msg.sender));
        require(status != Status.Revoked, AlreadyRevoked(grantId));
        stored.revoked = true;
        emit Revoked(stored.agentId, grantId);
    }

    /// @inheritdoc ISourceGrants
    function statesOf(uint256[] calldata grantIds) external view returns (State[] memory states) {
        states = new State[](grantIds.length);
        for (uint256 i; i < grantIds.length; ++i) {
            Stored storage stored = _grants[grantIds[i]];
            states[i] = State(stored.agentId, _statusOf(stored), stored.terms.askers);
        }
    }

    /// @inheritdoc ISourceGrants
    function findGrant(uint256 agentId, string calldata sourceId) external view returns (Grant memory) {
        return getGrant(_latest(_sources[agentId][_transfersOf(agentId)].byId[sourceId]));
    }

    /// @inheritdoc ISourceGrants
    function grantsTo(uint256 agentId) external view returns (Grant[] memory grants) {
        Sources storage sources = _sources[agentId][_transfersOf(agentId)];
        uint256[] memory grantIds = new uint256[](sources.ids.length);
        uint256 count;
        for (uint256 i; i < grantIds.length; ++i) {
            uint256 grantId = _latest(sources.byId[sources.ids[i]]);
            if (grantId != 0) grantIds[count++] = grantId;
        }

        grants = new Grant[](count);
        for (uint256 i; i < count; ++i) {
            grants[i] = getGrant(grantIds[i]);
        }
    }

    /// @inheritdoc ISourceGrants
    function grantIdsBy(address owner) external view returns (uint256[] memory) {
        return _madeBy[owner];
    }

    /// @inheritdoc ISourceGrants
    function getGrant(uint256 grantId) public view returns (Grant memory) {
        Stored storage stored = _grants[grantId];
        return Grant(grantId, stored.agentId, _statusOf(stored), stored.owner, stored.sourceId, stored.terms);
    }

    function _accept(Sources storage sources, uint256 agentId, string calldata sourceId, address owner) private {
        require(Labels.isValid(bytes(sourceId)), InvalidSourceId(sourceId));
        Source storage source = sources.byId[sourceId];
        if (!source.listed) sources.ids.push(sourceId);
        (source.owner, source.listed) = (owner, true);
        emit SourceAccepted(agentId, owner, sourceId);
    }

    function _latest(Source storage source) private view returns (uint256) {
        return source.latest[source.owner];
    }

    function _statusOf(Stored storage stored) private view returns (Status) {
        if (stored.agentId == 0) return Status.Unknown;
        if (stored.revoked || stored.transfers != _transfersOf(stored.agentId)) return Status.Revoked;
        return block.timestamp < stored.terms.expires ? Status.Live : Status.Expired;
    }

    function _transfersOf(uint256 agentId) private view returns (uint32) {
        return registry.standingOf(agentId).transfers;
    }

    function _requireValid(Terms calldata terms) private view {
        uint256 length = bytes(terms.purpose).length;
        require(length != 0 && length <= MAX_PURPOSE_LENGTH, InvalidPurpose(length, MAX_PURPOSE_LENGTH));
        require(terms.askers.length <= MAX_ASKERS, TooManyAskers(terms.askers.length, MAX_ASKERS));
        require(terms.expires > block.timestamp, ExpiryPassed(terms.expires));
        require(terms.server != address(0), ServerRequired());
        require(terms.freshness != 0, FreshnessRequired());
    }
}
