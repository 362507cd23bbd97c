// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {AgentRegistry} from "../../src/AgentRegistry.sol";
import {IAgentRegistry} from "../../src/interfaces/IAgentRegistry.sol";
import {ICommittees} from "../../src/interfaces/ICommittees.sol";
import {IDecisions} from "../../src/interfaces/IDecisions.sol";
import {IInteractionLedger} from "../../src/interfaces/IInteractionLedger.sol";
import {ISourceGrants} from "../../src/interfaces/ISourceGrants.sol";
import {GroupKey} from "../../src/interfaces/Types.sol";
import {Signing} from "./Signing.sol";
import {VM} from "./Vm.sol";

uint256 constant GROUP_SEED = 0x6709;
uint256 constant MEMBER_KEY = 0x3e3be7;
uint256 constant OWNER_KEY = 0xa11ce;
uint256 constant PERSON_KEY = 0xb0b;
uint256 constant BUYER_KEY = 0xca401;
uint32 constant COMMITTEE = 1;
uint256 constant AGENT = 1;
bytes32 constant DEFINITION = keccak256("definition");
address constant EXECUTOR = address(0xe8ec);
address constant STRANGER = address(0x57a2);

/// @title An open deployment with one committee and one agent
abstract contract Deployed {
    address internal immutable owner = VM.addr(OWNER_KEY);
    address internal immutable person = VM.addr(PERSON_KEY);
    address internal immutable buyer = VM.addr(BUYER_KEY);

    ICommittees internal committees;
    AgentRegistry internal registry;
    IDecisions internal decisions;
    IInteractionLedger internal ledger;
    ISourceGrants internal grants;
    address internal account;

    error DeploymentFailed(string name);

    function setUp() public virtual {
        VM.warp(1_800_000_000);
        _deployAll(new address[](0));
        _registerCommittee(Signing.groupKey(GROUP_SEED));
        _mint("treasury");
        account = registry.accountOf(AGENT);
    }

    function _deployAll(address[] memory registrars) internal {
        committees = ICommittees(_deploy("Committees", ""));
        address accounts = _deploy("ERC6551Registry", "");
        address file = _deploy("RegistrationFile", "");
        uint256 nonce = VM.getNonce(address(this));
        decisions = IDecisions(VM.computeCreateAddress(address(this), nonce + 2));
        ledger = IInteractionLedger(VM.computeCreateAddress(address(this), nonce + 3));
        grants = ISourceGrants(VM.computeCreateAddress(address(this), nonce + 4));

        address implementation = _deploy("AgentAccount", abi.encode(decisions));
        registry = AgentRegistry(
            _deploy("AgentRegistry", abi.encode("team.eth", registrars, committees, accounts, implementation, file))
        );
        _deploy("Decisions", abi.encode(registry, ledger, grants));
        _deploy("InteractionLedger", abi.encode(registry, decisions));
        _deploy("SourceGrants", abi.encode(registry));
    }

    /// @dev From the artifact: `new` would compile every contract again into every test.
    function _deploy(string memory name, bytes memory args) internal returns (address deployed) {
        bytes memory code = bytes.concat(VM.getCode(name), args);
        // solhint-disable-next-line no-inline-assembly
        assembly ("memory-safe") {
            deployed := create(0, add(code, 32), mload(code))
        }
        require(deployed != address(0), DeploymentFailed(name));
    }

    function _registerCommittee(GroupKey memory key) internal returns (uint32) {
        ICommittees.Member[] memory members = new ICommittees.Member[](1);
        members[0].account = VM.addr(MEMBER_KEY);
        bytes[] memory signatures = new bytes[](1);
        signatures[0] = Signing.ecdsa(MEMBER_KEY, _committeeDigest(abi.encode(members[0].account), 1, key, 0));
        return committees.register(members, 1, key, 0, signatures);
    }

    function _mint(string memory label) internal returns (uint256) {
        return _mint(_params(label, IAgentRegistry.Role.Expert));
    }

    function _mint(IAgentRegistry.MintParams memory params) internal returns (uint256) {
        VM.prank(params.speaksFor == 0 ? params.owner : person);
        return registry.mint(params);
    }

    function _mintHuman() internal returns (uint256) {
        return _mint(_params("bob", IAgentRegistry.Role.Human));
    }

    function _transfer(uint256 agentId, address to) internal {
        address from = registry.ownerOf(agentId);
        VM.prank(from);
        registry.transferFrom(from, to, agentId);
    }

    function _redefine(uint256 agentId) internal {
        VM.prank(registry.ownerOf(agentId));
        registry.setDefinition(agentId, DEFINITION);
    }

    function _params(string memory label, IAgentRegistry.Role role)
        internal
        view
        returns (IAgentRegistry.MintParams memory params)
    {
        (params.label, params.role) = (label, role);
        if (role == IAgentRegistry.Role.Human) params.owner = person;
        else (params.owner, params.definitionHash, params.committeeId) = (owner, DEFINITION, COMMITTEE);
    }

    function _committeeDigest(bytes memory members, uint8 threshold, GroupKey memory key, bytes32 transcript)
        internal
        view
        returns (bytes32)
    {
        bytes32 typeHash =
            keccak256("Committee(address[] members,uint8 threshold,uint256 keyX,uint8 keyYParity,bytes32 transcript)");
        return Signing.typed(address(committees), abi.encode(typeHash, keccak256(members), threshold, key, transcript));
    }
}
